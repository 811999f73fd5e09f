import { CheckOutlined, ExperimentOutlined, HistoryOutlined, InboxOutlined, PlusOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { App, Button, Checkbox, Tag, type TableColumnsType } from 'antd';
import { Link, useLocation, useNavigate } from 'react-router';
import { api } from '../../api/client';
import type { Case } from '../../api/schema.gen';
import {
  EmptyState, LookTag, PagedTable, PageHeader, plural, RoleButton, StatusTag, Time, useConfirm, useFilters, usePaging, useProject, useText, type Look,
} from '../../ui';
import { FilterSelect, NoMatch, oneOf, SearchBox } from '../../ui/filters';
import { doneText, priorities, Priority, StatusAndPriorityFilters, statuses, type Action } from '../../ui/review';
import { BulkBar, useTicks } from '../../ui/selection';
import { RunButton } from '../runs/RunButton';
import { kinds, kindText, useTags } from './facts';
import { ProofJobs } from './proof/ProofJobs';
import { ProofMarkTag } from './proof/ProofMarkTag';
import { ProveButton } from './proof/ProveButton';
import { ReviewTag } from './Review';

const outdated: Look = ['muted', HistoryOutlined, 'Outdated pass', '通过已过期'];

function useColumns(): TableColumnsType<Case> {
  const t = useText();
  const { to } = useProject();
  const { search } = useLocation();
  return [
    {
      title: t('Case', '用例'),
      render: (_, one) => (
        <>
          <Link className="row-title" to={to(`/cases/${one.id}`)} state={{ search }}>{one.name}</Link>
          <div className="row-note" title={one.skip || one.path}>{one.skip ? t(`Skipped: ${one.skip}`, `跳过：${one.skip}`) : one.path}</div>
        </>
      ),
    },
    { title: t('Priority', '优先级'), width: 78, render: (_, one) => <Priority value={one.priority} /> },
    { title: t('Kind', '类型'), width: 76, responsive: ['xl'], render: (_, one) => <span className="muted">{t(kindText[one.kind])}</span> },
    {
      title: t('Tags', '标签'), width: 120, responsive: ['xl'],
      render: (_, one) => <div className="chips">{one.tags.map((tag) => <Tag key={tag}>{tag}</Tag>)}</div>,
    },
    {
      title: t('Status', '状态'), width: 134,
      render: (_, { status, review, approved_version: approved }) => (
        <>
          <div className="chips"><StatusTag status={status} />{review && <ReviewTag />}</div>
          {status === 'draft' && approved > 0 && <div className="row-note">{t(`v${approved} is approved`, `v${approved} 已批准`)}</div>}
        </>
      ),
    },
    {
      title: t('Last result', '最近结果'), width: 164,
      render: (_, { last_result: last, version }) => !last ? <span className="muted">{t('Not run', '未运行')}</span> : (
        <Link to={to(`/runs/${last.run_id}?instance=${last.instance}`)}>
          {last.stale && last.status.startsWith('PASSED') ? <LookTag look={outdated} /> : <StatusTag status={last.status} />}
          <div className="row-note">
            {last.case_version !== version ? t(`Of an older version, v${last.case_version}`, `来自旧版本 v${last.case_version}`)
              : last.stale ? t('Its files have changed', '所用文件已改动') : <Time at={last.at} />}
          </div>
        </Link>
      ),
    },
    {
      title: t('Proof', '证明'), width: 124,
      render: (_, { id, proof, version }) => !proof ? <span className="muted">—</span> : (
        <Link to={to(`/cases/${id}#proof`)} state={{ search }}>
          <ProofMarkTag mark={proof} />
          {!proof.lapsed && proof.version !== version && <div className="row-note">{t(`Of v${proof.version}`, `来自 v${proof.version}`)}</div>}
        </Link>
      ),
    },
  ];
}

export default function CasesPage() {
  const t = useText();
  const { path, to } = useProject();
  const { message } = App.useApp();
  const [navigate, confirm, filters, paging, columns, tags] = [useNavigate(), useConfirm(), useFilters(), usePaging(), useColumns(), useTags()];
  const filter = {
    search: filters.get('search'), status: oneOf(filters.get('status'), statuses), priority: oneOf(filters.get('priority'), priorities),
    tag: filters.get('tag'), kind: oneOf(filters.get('kind'), kinds), folder: filters.get('folder'), covers: filters.get('covers'),
    scenario: filters.get('scenario'), generated: oneOf(filters.get('generated'), ['true', 'false'] as const),
    review: filters.get('review') === 'true' || undefined,
  };
  const filtered = Object.values(filter).some(Boolean);
  const query = api.useQuery(
    'get', '/projects/{project}/cases', { params: { path, query: { ...filter, ...paging.query } } }, { placeholderData: keepPreviousData },
  );
  const total = query.data?.total ?? 0;
  const toReview = api.useQuery('get', '/projects/{project}/cases', { params: { path, query: { review: true, limit: 1 } } }).data?.total ?? 0;
  const ticks = useTicks(filter, query.data?.items, (one) => one.name);
  const change = api.useMutation('post', '/projects/{project}/cases/status');
  const setStatus = async (action: Action) => {
    const which = ticks.all ? { filter, revision: query.data?.revision } : { cases: ticks.rows.map(({ id, version }) => ({ id, version })) };
    const { changed } = await change.mutateAsync({ params: { path }, body: { action, ...which } });
    ticks.clear();
    void message.success(t(`${plural(changed, 'case')} ${doneText[action].en}`, `${doneText[action].zh} ${changed} 个用例`));
  };
  const count = ticks.all ? total : ticks.rows.length;
  const ticked = ticks.all ? { filter } : { cases: ticks.rows.map(({ id }) => id) };
  const busy = change.isPending || query.isPlaceholderData;
  const archive = () => confirm({
    title: t(`Archive ${plural(count, 'case')}?`, `归档 ${count} 个用例？`), verb: t('Archive', '归档'), action: () => setStatus('archive'),
    content: t('Archived cases do not run. They keep their history and can be restored.', '已归档的用例不会运行，但保留历史，可以恢复。'),
  });
  const create = (
    <RoleButton need="tester" type="primary" icon={<PlusOutlined />} onClick={() => void navigate(to('/cases/new'))}>{t('New case', '新建用例')}</RoleButton>
  );
  const narrowed = { folder: t('Folder', '文件夹'), covers: t('Covers', '覆盖'), scenario: t('Scenario', '场景') };
  const none = (
    <EmptyState
      icon={<ExperimentOutlined />} title={t('No cases yet', '还没有用例')}
      description={t('Write one in plain sentences, or generate drafts from requirements or an OpenAPI document.', '用自然语言写一个，或者从需求、OpenAPI 文档生成草稿。')}
      actions={(
        <>
          <Button onClick={() => void navigate(to('/requirements'))}>{t('From requirements', '从需求生成')}</Button>
          <Button onClick={() => void navigate(to('/contracts'))}>{t('From an API contract', '从接口契约生成')}</Button>
        </>
      )}
    />
  );
  return (
    <>
      <PageHeader
        title={t('Cases', '用例')} description={t('An edit makes a draft. What is approved is what the team relies on.', '每次修改都会生成草稿，批准后才正式生效。')}
        actions={<><RunButton filter={filter} drafts={false} disabled={total === 0}>{t('Run approved', '运行已批准的用例')}</RunButton>{create}</>}
      />
      <div className="toolbar stack"><ProofJobs /></div>
      <div className="toolbar row">
        <SearchBox label={t('Search cases', '搜索用例')} />
        <StatusAndPriorityFilters />
        <FilterSelect name="kind" label={t('Kind', '类型')} options={kinds.map((kind) => [kind, t(kindText[kind])])} width={100} />
        <FilterSelect name="tag" label={t('Tag', '标签')} options={tags.map((tag) => [tag, tag])} />
        <FilterSelect name="generated" label={t('Origin', '来源')} options={[['true', t('Generated', '自动生成')], ['false', t('Written', '手工编写')]]} />
        {(toReview > 0 || filter.review) && (
          <Checkbox checked={!!filter.review} onChange={(event) => filters.set({ review: event.target.checked ? 'true' : null })}>
            {t(`Needs review (${toReview})`, `待复核（${toReview}）`)}
          </Checkbox>
        )}
        {query.data && <span className="end muted">{t(plural(total, 'case'), `${total} 个用例`)}</span>}
      </div>
      <div className="toolbar narrowed row">
        {Object.entries(narrowed).map(([name, label]) => filters.get(name) && (
          <Tag key={name} closable onClose={() => filters.set({ [name]: null })}>{label}: {filters.get(name)}</Tag>
        ))}
      </div>
      <PagedTable<Case>
        query={query} paging={paging} columns={columns} tableLayout="fixed" scroll={{ x: 720 }} rowSelection={ticks.rowSelection}
        empty={filtered ? <NoMatch filter={filter} /> : none}
      />
      <BulkBar ticks={ticks} total={total}>
        {filter.status === 'archived' ? (
          <RoleButton need="tester" disabled={busy} onClick={() => void setStatus('restore').catch(() => undefined)}>{t('Restore', '恢复')}</RoleButton>
        ) : (
          <>
            <RoleButton need="tester" icon={<CheckOutlined />} disabled={busy} onClick={() => void setStatus('approve').catch(() => undefined)}>
              {t('Approve', '批准')}
            </RoleButton>
            <RoleButton need="tester" icon={<InboxOutlined />} disabled={busy} onClick={archive}>{t('Archive', '归档')}</RoleButton>
            <ProveButton {...ticked} onStarted={() => (ticks.clear(), window.scrollTo(0, 0))} />
            <RunButton type="primary" drafts {...ticked} />
          </>
        )}
      </BulkBar>
    </>
  );
}
