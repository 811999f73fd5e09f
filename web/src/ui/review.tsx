// What requirements and cases have in common: a priority, and a status that a person gives them.
import { FilterSelect } from './filters';
import { statusText } from './StatusTag';
import { useText } from './text';

export const priorities = ['P0', 'P1', 'P2', 'P3'] as const;
export const statuses = ['draft', 'approved', 'archived', 'all'] as const;

export const doneText = { approve: { en: 'approved', zh: '已批准' }, archive: { en: 'archived', zh: '已归档' }, restore: { en: 'restored', zh: '已恢复' } };
export type Action = keyof typeof doneText;

export function Priority({ value }: { value: string }) {
  return <span className="priority" data-priority={value}>{value}</span>;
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
