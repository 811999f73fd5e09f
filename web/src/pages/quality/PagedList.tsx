import type { ComponentProps, ReactNode } from 'react';
import { PagedTable } from '../../ui';

type Props<T extends object> = Pick<ComponentProps<typeof PagedTable<T>>, 'query' | 'paging' | 'empty' | 'rowKey'> & {
  children: (item: T) => ReactNode;
};

/** A paged table whose rows are cards. */
export function PagedList<T extends object>({ children, ...table }: Props<T>) {
  return (
    <div className={table.query.data?.total ? 'q-list' : undefined}>
      <PagedTable<T> {...table} showHeader={false} rowHoverable={false} tableLayout="fixed" columns={[{ render: (_, item) => children(item) }]} />
    </div>
  );
}
