import { keepPreviousData, useQueries } from '@tanstack/react-query';
import { Alert, Form, InputNumber, Select, Table, type TableColumnsType } from 'antd';
import { useState } from 'react';
import { api } from '../../api/client';
import type { Cockpit, QualityPick, QualitySelection } from '../../api/schema.gen';
import { capitalized, Duration, EmptyState, ErrorAlert, formatDuration, Loading, plural, useFilters, useText } from '../../ui';
import { Priority } from '../../ui/review';
import { RunButton } from '../runs/RunButton';
import { CodePicker } from './DefectDialog';
import { CaseLink, number, ResultLink } from './parts';
import { useModules } from './requirementFilter';
import { useScope } from './scope';

function useOperations() {
  const { path } = useScope();
  const contracts = api.useQuery('get', '/projects/{project}/contracts', { params: { path } }).data?.items ?? [];
  const lists = useQueries({
    queries: contracts.map(({ id }) =>
      api.queryOptions('get', '/projects/{project}/contracts/{id}/operations', { params: { path: { ...path, id }, query: { limit: 500 } } })),
  });
  return [...new Set(lists.flatMap(({ data }) => data?.items ?? []).map(({ method, path }) => `${method} ${path}`))];
}

function Picks({ selection, budget, cockpit: { build }, stale }: { selection: QualitySelection; budget: number; cockpit: Cockpit; stale: boolean }) {
  const t = useText();
  const [ticks, tick] = useState<Record<number, boolean>>({});
  // A case that was only sent along with a run cannot be run from here.
  const picks = selection.picks.filter((pick) => pick.case.id).map((pick, i) => ({ ...pick, id: pick.case.id ?? 0, rank: i + 1 }));
  const chosen = picks.filter(({ id, chosen }) => ticks[id] ?? chosen);
  const estimate = chosen.reduce((sum, pick) => sum + pick.estimate_ms, 0);
  const columns: TableColumnsType<QualityPick & { id: number; rank: number }> = [
    { title: t('Rank', '排名'), width: 64, dataIndex: 'rank' },
    {
      title: t('Case', '用例'),
      render: (_, pick) => <div className="q-cut row-title"><Priority value={pick.case.priority} /> <CaseLink of={pick.case} /></div>,
    },
    {
      title: t('Why', '推荐理由'), width: 400,
      render: (_, { reasons, chosen }) => (
        <>
          {capitalized(reasons.map((reason) => t(reason)).join(t('; ', '；')))}
          {!chosen && <div className="row-note">{t('The budget has no room for it', '超出时间预算')}</div>}
        </>
      ),
    },
    { title: t('Result', '结果'), width: 170, ellipsis: true, render: (_, pick) => <ResultLink result={pick.case.result} /> },
    { title: t('Time', '耗时'), width: 90, align: 'right', render: (_, pick) => <Duration ms={pick.estimate_ms} /> },
  ];
  if (picks.length === 0) {
    const description = t('Name what changed above. An approved case that is P0, or that failed, is always listed.', '请在上方填写改动内容。已批准的 P0 用例和失败用例始终会列出。');
    return <div className="panel"><EmptyState title={t('No case has a reason to run', '没有需要运行的用例')} description={description} /></div>;
  }
  return (
    <div>
      <div className="toolbar row">
        <strong>{t(`${number(chosen.length)} of ${plural(picks.length, 'case')} chosen`, `已选 ${chosen.length} / ${picks.length} 个用例`)}</strong>
        <span className="muted">
          {t(`about ${formatDuration(estimate)}, one after another`, `依次运行约需 ${formatDuration(estimate)}`)}
          {budget > 0 && estimate > budget && t(' · over the budget; P0 is always in', ' · 超出预算；P0 用例始终入选')}
        </span>
        <div className="end">
          <RunButton
            type="primary" disabled={stale} cases={chosen.map(({ id }) => id)} drafts={false}
            environment={build.environment_id} build={build.label}
          >
            {t('Run the chosen', '运行所选用例')}
          </RunButton>
        </div>
      </div>
      <div className="panel paged q-picks">
        <Table
          size="middle" rowKey="id" tableLayout="fixed" scroll={{ x: 900 }} columns={columns} dataSource={picks}
          loading={{ spinning: stale, delay: 250 }}
          pagination={{ pageSize: 25, size: 'small', showSizeChanger: false, hideOnSinglePage: true }}
          rowSelection={{
            columnWidth: 40, hideSelectAll: true, selectedRowKeys: chosen.map(({ id }) => id), onSelect: ({ id }, on) => tick({ ...ticks, [id]: on }),
            getCheckboxProps: (pick) => ({ 'aria-label': t(`Select ${pick.case.name}`, `选择 ${pick.case.name}`) }),
          }}
        />
      </div>
    </div>
  );
}

/** From what changed and the time there is, to the cases worth running. */
export function Selection({ cockpit }: { cockpit: Cockpit }) {
  const [t, filters, operations, { path, scope }] = [useText(), useFilters(), useOperations(), useScope()];
  const modules = useModules();
  const listed = (name: string) => filters.get(name)?.split('\n') ?? [];
  const field = (name: string) => ({
    id: `changed-${name}`, value: listed(name), onChange: (names: string[]) => filters.set({ [name]: names.join('\n') }),
  });
  const minutes = Math.min(Math.max(Number(filters.get('minutes')) || 0, 0), 100_000);
  const body = {
    requirements: listed('requirements'), operations: listed('operations'), modules: listed('modules'), budget_ms: Math.round(minutes * 60_000),
  };
  const query = api.useQuery('post', '/projects/{project}/quality/selection', { params: { path, query: scope }, body }, {
    placeholderData: keepPreviousData,
  });
  const untouched = query.data?.untouched.join(t(', ', '、'));
  return (
    <div className="stack">
      <Form layout="vertical" className="panel q-changed">
        <Form.Item label={t('Changed requirements', '有改动的需求')} htmlFor="changed-requirements">
          <CodePicker requirements {...field('requirements')} />
        </Form.Item>
        <Form.Item label={t('Changed operations', '有改动的接口')} htmlFor="changed-operations">
          <Select mode="tags" placeholder="GET /orders/{id}" options={operations.map((value) => ({ value }))} {...field('operations')} />
        </Form.Item>
        <Form.Item label={t('Changed modules', '有改动的模块')} htmlFor="changed-modules">
          <Select mode="multiple" options={modules.map((value) => ({ value }))} {...field('modules')} />
        </Form.Item>
        <Form.Item label={t('Budget in minutes', '时间预算（分钟）')} htmlFor="changed-minutes">
          <InputNumber
            id="changed-minutes" min={0} max={100_000} placeholder={t('No limit', '不限')} style={{ width: '100%' }} defaultValue={minutes || undefined}
            onChange={(value) => filters.set({ minutes: value || null })}
          />
        </Form.Item>
      </Form>
      <ErrorAlert error={query.error} retry={query.refetch} />
      {untouched && <Alert type="warning" showIcon title={t(`No case reaches ${untouched}.`, `没有用例涉及：${untouched}。`)} />}
      {query.isPending && <Loading />}
      {query.data && (
        <Picks key={JSON.stringify(body)} selection={query.data} budget={body.budget_ms} cockpit={cockpit} stale={query.isPlaceholderData} />
      )}
    </div>
  );
}
