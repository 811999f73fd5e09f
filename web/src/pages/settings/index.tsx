import { keepPreviousData } from '@tanstack/react-query';
import { useParams } from 'react-router';
import { api } from '../../api/client';
import { PageHeader, usePaging, useProject, useText } from '../../ui';
import { PageTabs } from '../../ui/PageTabs';
import { AuditTable } from '../admin/AuditTable';
import { EnvironmentPage } from './EnvironmentPage';
import { Environments } from './Environments';
import { General } from './General';
import { Members } from './Members';

function ProjectAudit() {
  const { path } = useProject();
  const paging = usePaging(50);
  const entries = api.useQuery('get', '/projects/{project}/audit', { params: { path, query: paging.query } }, { placeholderData: keepPreviousData });
  return <AuditTable query={entries} paging={paging} />;
}

export default function Settings() {
  const t = useText();
  const project = useProject();
  const { environmentId } = useParams();
  if (environmentId) return <EnvironmentPage key={environmentId} id={Number(environmentId)} />;
  const tabs = [
    { key: 'general', label: t('General', '常规'), children: <General /> },
    { key: 'environments', label: t('Environments', '环境'), children: <Environments /> },
    { key: 'members', label: t('Members', '成员'), children: <Members /> },
    { key: 'audit', label: t('Audit log', '审计日志'), children: <ProjectAudit /> },
  ];
  return <><PageHeader title={t('Settings', '设置')} /><PageTabs base={project.to('/settings')} items={tabs} /></>;
}
