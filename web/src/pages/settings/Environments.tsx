import { CloudServerOutlined, PlusOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { api } from '../../api/client';
import type { EnvironmentSettings } from '../../api/schema.gen';
import { EmptyState, PagedTable, RoleButton, Section, usePaging, useProject, useText } from '../../ui';
import { FormDialog } from '../../ui/forms';
import { BasicInputs, ProtectedInput, ProtectedTag } from './environmentInputs';

export function NewEnvironment({ onMade, onClose }: { onMade?: (id: number) => void; onClose: () => void }) {
  const t = useText();
  const { path } = useProject();
  const add = api.useMutation('post', '/projects/{project}/environments', { meta: { inline: true }, onSuccess: ({ id }) => onMade?.(id) });
  return (
    <FormDialog<EnvironmentSettings>
      title={t('New environment', '新建环境')} verb={t('Create', '创建')} submit={(body) => add.mutateAsync({ params: { path }, body })} onClose={onClose}
    >
      <BasicInputs autoFocus />
      <ProtectedInput />
    </FormDialog>
  );
}

const url = (text?: string) => (text ? <code>{text}</code> : <span className="muted">—</span>);

export function Environments() {
  const t = useText();
  const { path, to } = useProject();
  const navigate = useNavigate();
  const paging = usePaging();
  const [adding, setAdding] = useState(false);
  const list = api.useQuery(
    'get', '/projects/{project}/environments', { params: { path, query: paging.query } }, { placeholderData: keepPreviousData },
  );
  const pageOf = (id: number) => to(`/settings/environments/${id}`);
  const add = (
    <RoleButton need="administrator" type="primary" icon={<PlusOutlined />} onClick={() => setAdding(true)}>
      {t('New environment', '新建环境')}
    </RoleButton>
  );
  const advice = t('Say where your product runs, such as staging, so that cases have somewhere to go.', '填写被测产品的地址（例如测试环境），用例才能运行。');
  return (
    <div className="sections">
      <Section
        title={t('Environments', '环境')} actions={!!list.data?.total && add}
        description={t('Each has its own URLs, secrets and test data. A change affects only later runs.', '每个环境有各自的 URL、机密和测试数据。修改只影响之后的运行。')}
      >
        <PagedTable
          query={list} paging={paging} tableLayout="fixed"
          empty={<EmptyState icon={<CloudServerOutlined />} title={t('No environments yet', '还没有环境')} description={advice} actions={add} />}
          columns={[
            {
              title: t('Name', '名称'),
              render: (_, e) => <span className="row"><Link to={pageOf(e.id)}>{e.name}</Link>{e.protected && <ProtectedTag />}</span>,
            },
            { title: t('Web URL', '网页 URL'), ellipsis: true, render: (_, e) => url(e.web_url) },
            { title: t('API URL', '接口 URL'), ellipsis: true, render: (_, e) => url(e.api_url) },
          ]}
        />
      </Section>
      {adding && <NewEnvironment onMade={(id) => void navigate(pageOf(id))} onClose={() => setAdding(false)} />}
    </div>
  );
}
