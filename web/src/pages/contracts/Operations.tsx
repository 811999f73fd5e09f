import { keepPreviousData } from '@tanstack/react-query';
import type { TableColumnsType } from 'antd';
import { Link } from 'react-router';
import { api } from '../../api/client';
import type { Contract, ContractOperation } from '../../api/schema.gen';
import { capitalized, PagedTable, plural, useFilters, usePaging, useProject, useText } from '../../ui';
import { NoMatch, SearchBox } from '../../ui/filters';

const tones: Record<string, string> = { GET: 'accent', HEAD: 'accent', DELETE: 'bad' };

export function Operations({ contract }: { contract: Contract }) {
  const [t, paging, { path, to }] = [useText(), usePaging(), useProject()];
  const filter = { search: useFilters().get('search') };
  const query = api.useQuery(
    'get', '/projects/{project}/contracts/{id}/operations', { params: { path: { ...path, id: contract.id }, query: { ...filter, ...paging.query } } },
    { placeholderData: keepPreviousData },
  );
  const nameOf = (one: ContractOperation) => `${one.method} ${one.path}`;
  const columns: TableColumnsType<ContractOperation> = [
    { title: t('Method', '方法'), width: 90, render: (_, { method }) => <code style={{ color: `var(--${tones[method] ?? 'warn'})`, fontWeight: 600 }}>{method}</code> },
    {
      title: t('Operation', '接口'),
      render: (_, one) => <><code className="row-title">{one.path}</code><div className="row-note" title={one.summary}>{one.summary}</div></>,
    },
    {
      title: t('Cases', '用例'), width: 150,
      render: (_, one) => (
        <>
          {one.stored === 0 ? <span className="muted">{t(`${one.cases} to generate`, `可生成 ${one.cases} 个`)}</span> : (
            <Link to={to(`/cases?${new URLSearchParams({ folder: contract.folder, scenario: nameOf(one) })}`)}>
              {t(plural(one.stored, 'case'), `${one.stored} 个用例`)}
            </Link>
          )}
          {one.writes > 0 && <div className="row-note">{t(`${one.writes} with writes`, `${one.writes} 个会写入`)}</div>}
        </>
      ),
    },
    { title: t('Needs', '需要'), width: 190, render: (_, one) => one.needs.map((need) => <div key={need}><code>{need}</code></div>) },
    { title: t('Why skipped', '跳过原因'), width: '28%', render: (_, one) => <span className="muted" style={{ fontSize: 13 }}>{capitalized(t(one.skipped))}</span> },
  ];
  return (
    <div>
      <div className="toolbar row"><SearchBox label={t('Search operations', '搜索接口')} /></div>
      <PagedTable<ContractOperation>
        query={query} paging={paging} columns={columns} rowKey={nameOf} tableLayout="fixed" scroll={{ x: 900 }} empty={<NoMatch filter={filter} />}
      />
    </div>
  );
}
