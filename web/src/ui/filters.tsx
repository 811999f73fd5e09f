// A list's filters, which live in the URL.
import { SearchOutlined } from '@ant-design/icons';
import { Button, Input, Select } from 'antd';
import { useEffect, useEffectEvent, useState } from 'react';
import { useFilters } from './PagedTable';
import { EmptyState } from './states';
import { useText } from './text';

/** A value from the URL, if it is one of these. */
export const oneOf = <T extends string>(value: string | undefined, allowed: readonly T[]) => allowed.find((one) => one === value);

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

export function NoMatch({ filter }: { filter: object }) {
  const t = useText();
  const filters = useFilters();
  const clear = () => filters.set(Object.fromEntries(Object.keys(filter).map((name) => [name, null])));
  return (
    <EmptyState icon={<SearchOutlined />} title={t('Nothing matches', '没有匹配的结果')} actions={<Button onClick={clear}>{t('Clear filters', '清除筛选')}</Button>} />
  );
}
