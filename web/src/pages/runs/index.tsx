import { PlayCircleOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { Button, Tag } from 'antd';
import { useNavigate } from 'react-router';
import { api } from '../../api/client';
import type { Run } from '../../api/schema.gen';
import { EmptyState, PagedTable, PageHeader, statusText, useFilters, usePaging, useProject, useText } from '../../ui';
import { FilterSelect, NoMatch, SearchBox } from '../../ui/filters';
import { hasEnded, underWay, worstFirst } from './model';
import { Quarantined, Slots } from './Queue';
import { RunButton } from './RunButton';
import { runColumns } from './RunTable';

export default function RunsPage() {
  const t = useText();
  const navigate = useNavigate();
  const { path, to } = useProject();
  const filters = useFilters();
  const paging = usePaging();
  const [q, status] = [filters.get('search'), filters.get('status')];
  const [environment, caseId] = [Number(filters.get('environment')) || undefined, Number(filters.get('case')) || undefined];
  const query = { ...paging.query, q, status: status ? [status] : undefined, environment_id: environment, case_id: caseId };
  const runs = api.useQuery('get', '/projects/{project}/runs', { params: { path, query } }, {
    placeholderData: keepPreviousData, refetchInterval: ({ state }) => (state.data?.items.every(hasEnded) ? 4000 : 1000),
  });
  const queue = api.useQuery('get', '/projects/{project}/queue', { params: { path } }, { refetchInterval: 2000 }).data;
  const environments = api.useQuery('get', '/projects/{project}/environments', { params: { path, query: { limit: 500 } } }).data;
  const empty = q || status || environment || caseId ? (
    <NoMatch filter={{ search: q, status, environment, case: caseId }} />
  ) : (
    <EmptyState
      icon={<PlayCircleOutlined />} title={t('No runs yet', '还没有运行记录')}
      description={t('Run some cases, and their steps, screenshots and requests appear here as they come.', '运行用例后，步骤、截图和请求会实时显示在这里。')}
      actions={<Button onClick={() => void navigate(to('/cases'))}>{t('Choose cases', '选择用例')}</Button>}
    />
  );
  return (
    <>
      <PageHeader title={t('Runs', '运行')} actions={<RunButton type="primary">{t('Run approved cases', '运行已批准的用例')}</RunButton>} />
      <div className="stack">
        {queue && <Quarantined queue={queue} />}
        <div className="row">
          <SearchBox label={t('Search runs', '搜索运行')} />
          <FilterSelect name="status" label={t('Status', '状态')} width={170} options={[...underWay, ...worstFirst].map((one) => [one, t(statusText(one))])} />
          <FilterSelect name="environment" label={t('Environment', '环境')} width={170} options={environments?.items.map(({ id, name }) => [`${id}`, name]) ?? []} />
          {caseId && <Tag closable onClose={() => filters.set({ case: null })}>{t('Runs of one case', '仅含某个用例的运行')}</Tag>}
          {queue && <Slots queue={queue} />}
        </div>
        <PagedTable<Run> query={runs} paging={paging} columns={runColumns(t)} empty={empty} />
      </div>
    </>
  );
}
