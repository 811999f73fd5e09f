import { Table, type TableColumnsType } from 'antd';
import { Link } from 'react-router';
import type { Run } from '../../api/schema.gen';
import { Duration, Time, useText, type Translate } from '../../ui';
import { addressOf, hasEnded, passedOf, targetOf, titleOf } from './model';
import { CountsBar, RunStatus } from './RunStatus';

export const runColumns = (t: Translate): TableColumnsType<Run> => [
  { key: 'status', title: t('Status', '状态'), width: 176, render: (_, run) => <RunStatus run={run} /> },
  {
    key: 'title', title: t('Run', '运行'), ellipsis: true,
    render: (_, run) => <Link className="run-link" to={addressOf(run)} title={titleOf(t, run)}><span className="muted">#{run.id}</span> {titleOf(t, run)}</Link>,
  },
  {
    key: 'counts', title: t('Passed', '通过'), width: 170,
    render: (_, { counts }) => counts.total === 0 ? <span className="muted">—</span> : (
      <div className="counts-cell"><CountsBar counts={counts} /><span className="nowrap muted">{passedOf(counts)} / {counts.total}</span></div>
    ),
  },
  {
    key: 'environment', title: t('Environment · build', '环境 · 构建'), width: 170, ellipsis: true,
    render: (_, run) => <span title={`${targetOf(run)} ${run.build}`}>{targetOf(run)}{run.build && <span className="muted"> · {run.build}</span>}</span>,
  },
  { key: 'who', title: t('Started by', '发起人'), width: 100, ellipsis: true, dataIndex: 'started_by' },
  { key: 'when', title: t('When', '时间'), width: 124, render: (_, run) => <Time at={run.created_at} /> },
  {
    key: 'duration', title: t('Duration', '耗时'), width: 100, align: 'right',
    render: (_, run) => <Duration ms={hasEnded(run) && run.started_at ? run.duration_ms : null} />,
  },
];

/** A few runs, in fewer columns than the list has. */
export function RunTable({ runs, loading }: { runs: Run[] | undefined; loading?: boolean }) {
  const columns = runColumns(useText()).filter(({ key }) => key !== 'who' && key !== 'duration');
  return <Table<Run> size="middle" rowKey="id" columns={columns} dataSource={runs} loading={{ spinning: !!loading, delay: 250 }} pagination={false} />;
}
