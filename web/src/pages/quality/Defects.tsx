import { BugOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { Button, type TableColumnsType } from 'antd';
import { Link, useNavigate } from 'react-router';
import { api } from '../../api/client';
import type { Defect } from '../../api/schema.gen';
import { EmptyState, LookTag, PagedTable, Time, useFilters, usePaging, useText } from '../../ui';
import { FilterSelect, NoMatch, SearchBox } from '../../ui/filters';
import { CaseName, DefectButton, TrackerLink } from './DefectDialog';
import { useScope } from './scope';
import { choicesOf, defectLooks } from './tags';

export function Defects() {
  const [t, filters, paging, navigate, { path, to, link, evidence }] = [useText(), useFilters(), usePaging(), useNavigate(), useScope()];
  const [search, status] = [filters.get('search'), filters.get('status')];
  const query = api.useQuery('get', '/projects/{project}/defects', {
    params: { path, query: { search, status: status ? [status] : undefined, ...paging.query } },
  }, {
    placeholderData: keepPreviousData,
  });
  const more = (hidden: number) => hidden > 0 && <small>{t(`and ${hidden} more`, `另有 ${hidden} 个`)}</small>;
  const columns: TableColumnsType<Defect> = [
    { title: t('Status', '状态'), width: 104, render: (_, { status }) => <LookTag look={defectLooks[status]} /> },
    {
      title: t('Defect', '缺陷'),
      render: (_, { id, title, url, note }) => (
        <>
          <div className="row-title"><span className="muted">#{id}</span> {title} <TrackerLink url={url} /></div>
          <div className="row-note" title={note}>{note}</div>
        </>
      ),
    },
    {
      title: t('Cases', '用例'), width: 220,
      render: (_, { cases = [] }) => (
        <>
          {cases.slice(0, 2).map((id) => <div key={id} className="q-cut"><Link to={to(`/cases/${id}`)}><CaseName id={id} /></Link></div>)}
          {more(cases.length - 2)}
        </>
      ),
    },
    {
      title: t('Criteria', '验收标准'), width: 130,
      render: (_, { criteria = [] }) => (
        <>
          {criteria.slice(0, 2).map((code) => <div key={code} className="q-cut"><Link to={link('graph', { code })}>{code}</Link></div>)}
          {more(criteria.length - 2)}
        </>
      ),
    },
    {
      title: t('First seen', '首次发现'), width: 96,
      render: (_, { run_id: run, instance = 0 }) => (run ? <Link to={evidence({ run, instance })}>{t(`Run #${run}`, `运行 #${run}`)}</Link> : '—'),
    },
    { title: t('Changed', '更新'), width: 130, render: (_, one) => <><Time at={one.updated_at} /><div className="row-note">{one.updated_by}</div></> },
    {
      key: 'edit', width: 76, align: 'right',
      render: (_, one) => <DefectButton size="small" defect={one} aria-label={t(`Edit #${one.id}`, `编辑 #${one.id}`)} />,
    },
  ];
  const empty = search || status ? <NoMatch filter={{ search, status }} /> : (
    <EmptyState
      icon={<BugOutlined />} title={t('No defect is recorded', '还没有登记缺陷')}
      description={t('Record one from a failure, and it comes with its cases, criteria and evidence.', '从失败中登记缺陷，相关用例、验收标准和证据会自动带入。')}
      actions={<Button onClick={() => void navigate(link('failures'))}>{t('See the failures', '查看失败')}</Button>}
    />
  );
  return (
    <>
      <div className="toolbar row">
        <SearchBox label={t('Search defects', '搜索缺陷')} />
        <FilterSelect name="status" label={t('Status', '状态')} options={choicesOf(t, defectLooks)} />
        <div className="end"><DefectButton type="primary" /></div>
      </div>
      <PagedTable query={query} paging={paging} columns={columns} empty={empty} tableLayout="fixed" scroll={{ x: 900 }} />
    </>
  );
}
