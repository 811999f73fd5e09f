import { Button } from 'antd';
import { useState, type Key, type ReactNode } from 'react';
import { useText } from './text';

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
