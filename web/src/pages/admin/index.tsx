import { LockOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { api } from '../../api/client';
import { useUser } from '../../frame/session';
import { EmptyState, PageHeader, usePaging, useText } from '../../ui';
import { PageTabs } from '../../ui/PageTabs';
import { AuditTable } from './AuditTable';
import { Users } from './Users';

function ServerAudit() {
  const paging = usePaging(50);
  const entries = api.useQuery('get', '/audit', { params: { query: paging.query } }, { placeholderData: keepPreviousData });
  const projects = api.useQuery('get', '/projects', { params: { query: { limit: 500 } } });
  return <AuditTable query={entries} paging={paging} projects={projects.data?.items ?? []} />;
}

export default function Administration() {
  const t = useText();
  const { administrator } = useUser();
  const version = api.useQuery('get', '/version', undefined, { staleTime: Infinity }).data?.version ?? '';
  const tabs = [
    { key: 'users', label: t('Users', '用户'), children: <Users /> },
    { key: 'audit', label: t('Audit log', '审计日志'), children: <ServerAudit /> },
  ];
  return (
    <>
      <PageHeader title={t('Administration', '系统管理')} actions={<span className="muted">Sentinel {version}</span>} />
      {administrator
        ? <PageTabs base="/admin" items={tabs} />
        : <EmptyState icon={<LockOutlined />} title={t('This is for the server’s administrators', '仅服务器管理员可访问')} />}
    </>
  );
}
