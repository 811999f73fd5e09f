import { keepPreviousData } from '@tanstack/react-query';
import type { TableColumnType } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '../../api/client';
import type { JudgedCase, operations } from '../../api/schema.gen';
import { formatDuration, LookTag, PagedTable, usePaging, useText } from '../../ui';
import { Priority } from '../../ui/review';
import { CaseLink, Marks, Meter, percent, ResultLink } from './parts';
import { useScope } from './scope';
import { CauseCounts, History, Stability } from './Stability';
import { changeLooks } from './tags';

export type CaseFilter = NonNullable<operations['listJudgedCases']['parameters']['query']>;

interface Props {
  filter: CaseFilter;
  columns: ('change' | 'before' | 'result' | 'marks' | 'history' | 'rate' | 'causes' | 'time')[];
  /** The names of the two builds that are compared. */
  builds?: [string, string];
  empty: ReactNode;
}

/** The cases under a figure. A row opens to the case's stability. */
export function CaseTable({ filter, columns, builds, empty }: Props) {
  const [t, paging, { path, scope, against, link }] = [useText(), usePaging(), useScope()];
  const query = api.useQuery('get', '/projects/{project}/quality/cases', {
    params: { path, query: { ...scope, against, ...filter, ...paging.query } },
  }, {
    placeholderData: keepPreviousData,
  });
  const offered: Record<Props['columns'][number], TableColumnType<JudgedCase>> = {
    change: { title: t('Change', '变化'), width: 150, render: (_, { change }) => change && <LookTag look={changeLooks[change]} /> },
    before: { title: builds?.[0], width: 190, ellipsis: true, render: (_, { before }) => <ResultLink result={before} /> },
    result: { title: builds?.[1] ?? t('Result', '结果'), width: 210, ellipsis: true, render: (_, { result }) => <ResultLink result={result} /> },
    marks: { title: t('Cause and trust', '原因与可信度'), width: 196, render: (_, row) => <div className="chips"><Marks of={row} /></div> },
    history: { title: t('Last 20 runs', '最近 20 次运行'), width: 188, render: (_, { history }) => <History outcomes={history} /> },
    rate: {
      title: t('Pass rate', '通过率'), width: 100,
      render: (_, { stability: { passes } }) => <>{percent(passes)}<Meter ratio={passes} /></>,
    },
    causes: { title: t('Causes', '失败原因'), width: 170, render: (_, { stability }) => <small><CauseCounts causes={stability.causes} /></small> },
    time: {
      title: t('Mean · P95', '平均 · P95'), width: 136,
      render: (_, { stability }) => <span className="nowrap">{formatDuration(stability.mean_ms)} · {formatDuration(stability.p95_ms)}</span>,
    },
  };
  const name: TableColumnType<JudgedCase> = {
    title: t('Case', '用例'),
    render: (_, row) => (
      <>
        <div className="q-cut row-title"><Priority value={row.priority} /> <CaseLink of={row} /></div>
        <div className="row-note">
          {row.covers.slice(0, 4).map((code) => <span key={code}><Link to={link('graph', { code })}>{code}</Link> · </span>)}{row.file}
        </div>
      </>
    ),
  };
  return (
    <PagedTable<JudgedCase>
      query={query} paging={paging} empty={empty} tableLayout="fixed" scroll={{ x: 900 }} rowKey={({ id, file, name }) => id ?? `${file}\n${name}`}
      columns={[name, ...columns.map((column) => offered[column])]}
      expandable={{ columnWidth: 40, expandedRowRender: (row) => <Stability row={row} /> }}
    />
  );
}
