// What the lists of requirements, cases, files and operations have in common.
import { SearchOutlined } from '@ant-design/icons';
import { Button, Input, Select } from 'antd';
import { useEffect, useEffectEvent, useState, type Key, type ReactNode } from 'react';
import { EmptyState, statusText, useFilters, useText } from '../../../ui';
import './lists.css';

export const priorities = ['P0', 'P1', 'P2', 'P3'] as const;
export const statuses = ['draft', 'approved', 'archived', 'all'] as const;

export const doneText = { approve: { en: 'approved', zh: '已批准' }, archive: { en: 'archived', zh: '已归档' }, restore: { en: 'restored', zh: '已恢复' } };
export type Action = keyof typeof doneText;

/** A value from the URL, if it is one of these. */
export const oneOf = <T extends string>(value: string | undefined, allowed: readonly T[]) => allowed.find((one) => one === value);

export function Priority({ value }: { value: string }) {
  return <span className="priority" data-priority={value}>{value}</span>;
}

/** Keeps the URL's `search` in step with what is typed. */
export function SearchBox({ label }: { label: string }) {
  const filters = useFilters();
  const [typed, setTyped] = useState<string>();
  const [sent, setSent] = useState<string>();
  const inUrl = filters.get('search') ?? '';
  const [seen, setSeen] = useState(inUrl);
  if (seen !== inUrl) {
    setSeen(inUrl);
    if (inUrl !== sent || typed === sent) setTyped(undefined);
  }
  const send = useEffectEvent((search: string) => {
    setSent(search);
    filters.set({ search });
  });
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => send(typed), 200);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <Input
      allowClear aria-label={label} placeholder={label} prefix={<SearchOutlined aria-hidden className="muted" />} style={{ width: 240 }}
      value={typed ?? inUrl} onChange={(event) => setTyped(event.target.value)}
    />
  );
}

export function FilterSelect({ name, label, options, width = 120 }: { name: string; label: string; options: [string, string][]; width?: number }) {
  const filters = useFilters();
  return (
    <Select
      allowClear aria-label={label} placeholder={label} style={{ width }} popupMatchSelectWidth={false} value={filters.get(name)}
      showSearch={options.length > 8 && { optionFilterProp: 'label' }} options={options.map(([value, label]) => ({ value, label }))}
      onChange={(value?: string) => filters.set({ [name]: value })}
    />
  );
}

export function StatusAndPriorityFilters() {
  const t = useText();
  const word = (status: string) => (status === 'all' ? t('All, with archived', '全部（含已归档）') : t(statusText(status)));
  return (
    <>
      <FilterSelect name="status" label={t('Status', '状态')} options={statuses.map((status) => [status, word(status)])} />
      <FilterSelect name="priority" label={t('Priority', '优先级')} options={priorities.map((priority) => [priority, priority])} width={100} />
    </>
  );
}

export function NoMatch({ filter }: { filter: object }) {
  const t = useText();
  const filters = useFilters();
  const clear = () => filters.set(Object.fromEntries(Object.keys(filter).map((name) => [name, null])));
  return (
    <EmptyState icon={<SearchOutlined />} title={t('Nothing matches', '没有匹配的结果')} actions={<Button onClick={clear}>{t('Clear filters', '清除筛选')}</Button>} />
  );
}

/** The ticked rows, across pages, or all that match. Another filter starts with none. */
export function useTicks<Row extends { id: number }>(filter: object, page: Row[] = [], nameOf: (row: Row) => string) {
  const t = useText();
  const scope = JSON.stringify(filter);
  const none = { scope, rows: [] as Row[], all: false };
  const [state, setState] = useState(none);
  if (state.scope !== scope) setState(none);
  const { all } = state;
  const rows = state.rows; // as they were when ticked, so that an approval names the version that was seen
  return {
    rows, all, any: all || rows.length > 0, clear: () => setState(none), tickAll: () => setState({ ...none, all: true }),
    rowSelection: {
      columnWidth: 40, preserveSelectedRowKeys: true, selectedRowKeys: (all ? page : rows).map(({ id }) => id),
      getCheckboxProps: (row: Row) => ({ 'aria-label': t(`Select ${nameOf(row)}`, `选择 ${nameOf(row)}`) }) as object,
      getTitleCheckboxProps: () => ({ 'aria-label': t('Select this page', '选择本页') }),
      onChange(keys: Key[]) {
        const known = new Map([...page, ...rows].map((row) => [row.id, row]));
        setState({ ...none, rows: keys.flatMap((key) => known.get(Number(key)) ?? []) });
      },
    },
  };
}

interface BulkProps {
  ticks: { rows: unknown[]; all: boolean; any: boolean; clear: () => void; tickAll: () => void };
  total: number;
  children: ReactNode;
}

/** What can be done with the ticked rows. It floats, so that ticking moves nothing. */
export function BulkBar({ ticks, total, children }: BulkProps) {
  const t = useText();
  if (!ticks.any) return null;
  const [count, all] = [ticks.rows.length, total.toLocaleString('en')];
  return (
    <div className="bulk-bar row" role="toolbar" aria-label={t('Selection', '所选内容')}>
      <strong>{ticks.all ? t(`All ${all} that match`, `已选全部 ${all} 条`) : t(`${count} selected`, `已选 ${count} 条`)}</strong>
      {!ticks.all && count < total && <Button type="link" onClick={ticks.tickAll}>{t(`Select all ${all}`, `选择全部 ${all} 条`)}</Button>}
      {children}
      <Button type="text" onClick={ticks.clear}>{t('Clear selection', '取消选择')}</Button>
    </div>
  );
}
