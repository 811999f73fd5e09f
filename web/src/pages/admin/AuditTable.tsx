import type { ComponentProps } from 'react';
import type { AuditEntry, Project } from '../../api/schema.gen';
import { PagedTable, Time, useText } from '../../ui';
import { actionText } from './actions';

type Props = Pick<ComponentProps<typeof PagedTable<AuditEntry>>, 'query' | 'paging'> & {
  /** Given for the log of the whole server. */
  projects?: Project[];
};

export function AuditTable({ projects, ...list }: Props) {
  const t = useText();
  const projectName = (id?: number) => projects?.find((project) => project.id === id)?.name ?? (id ? `#${id}` : '—');
  return (
    <PagedTable<AuditEntry>
      {...list} tableLayout="fixed"
      columns={[
        { title: t('When', '时间'), width: 180, render: (_, { at }) => <span className="muted"><Time at={at} exact /></span> },
        { title: t('Who', '操作人'), width: 140, ellipsis: true, dataIndex: 'actor' },
        { title: t('Project', '项目'), width: 160, ellipsis: true, hidden: !projects, render: (_, entry) => projectName(entry.project_id) },
        { title: t('Action', '操作'), width: 230, render: (_, { action }) => <span title={action}>{t(actionText(action))}</span> },
        { title: t('Subject', '对象'), dataIndex: 'subject' },
      ]}
    />
  );
}
