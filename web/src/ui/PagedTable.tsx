import { Table, type TableProps } from 'antd';
import { useEffect, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { ErrorAlert } from './states';
import { useText } from './text';

/** Filters that live in the URL. Changing one returns to the first page; an empty value removes it. */
export function useFilters() {
  const [params, setParams] = useSearchParams();
  const set = (changes: Record<string, string | number | null | undefined>) => {
    const next = new URLSearchParams(location.search);
    next.delete('page');
    for (const [name, value] of Object.entries(changes)) {
      if (value == null || value === '') next.delete(name);
      else next.set(name, String(value));
    }
    setParams(next, { replace: true, preventScrollReset: true });
  };
  return { get: (name: string) => params.get(name) ?? undefined, set };
}

/** The page that the URL names. Spread `query` into the request's query. A second list on a page needs a name of its own. */
export function usePaging(size = 25, name = 'page') {
  const filters = useFilters();
  const page = Math.min(Math.max(parseInt(filters.get(name) ?? '') || 1, 1), 1_000_000);
  return { page, size, query: { offset: (page - 1) * size, limit: size }, go: (to: number) => filters.set({ [name]: to > 1 ? to : null }) };
}

interface Props<T> extends Omit<TableProps<T>, 'dataSource' | 'pagination'> {
  query: { data?: { items: T[]; total: number }; error: unknown; isPending: boolean; isPlaceholderData?: boolean; refetch: () => unknown };
  paging: ReturnType<typeof usePaging>;
  empty?: ReactNode;
}

export function PagedTable<T extends object>({ query, paging, empty, ...table }: Props<T>) {
  const t = useText();
  const total = query.data?.total ?? 0;
  const lastPage = Math.max(1, Math.ceil(total / paging.size));
  const pastTheEnd = query.data !== undefined && !query.isPlaceholderData && paging.page > lastPage;
  useEffect(() => {
    if (pastTheEnd) paging.go(lastPage);
  });
  if (query.error && !query.data) return <ErrorAlert error={query.error} retry={query.refetch} />;
  if (query.data && total === 0 && empty) return <div className="panel">{empty}</div>;
  return (
    <div className="panel paged">
      <Table<T>
        size="middle" rowKey="id" dataSource={query.data?.items} loading={{ spinning: query.isPending || !!query.isPlaceholderData, delay: 250 }}
        locale={query.isPending ? { emptyText: <div style={{ height: 120 }} /> } : undefined}
        pagination={{
          current: paging.page, pageSize: paging.size, total, onChange: paging.go, showSizeChanger: false, hideOnSinglePage: true, size: 'small',
          showTotal: () => t(`${total.toLocaleString('en')} in all`, `共 ${total} 条`),
        }}
        {...table}
      />
    </div>
  );
}
