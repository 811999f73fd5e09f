import { keepPreviousData } from '@tanstack/react-query';
import { Button, Pagination } from 'antd';
import { api } from '../../api/client';
import type { Instance, Run } from '../../api/schema.gen';
import { capitalized, Duration, ErrorAlert, Loading, StatusTag, useFilters, usePaging, useText } from '../../ui';
import { SearchBox } from '../../ui/filters';
import { causeLooks, wordOf } from '../quality/tags';
import { useRefetchOn } from './follow';
import { hasEnded, nameOf, pathOf } from './model';

/** The page of a run's instances that the URL names: in their order while it goes on, and worst first once it has ended. */
export function useInstances(run: Run) {
  const filters = useFilters();
  const paging = usePaging(50);
  const [q, status] = [filters.get('search'), filters.get('status')];
  const query = api.useQuery('get', '/projects/{project}/runs/{run}/instances', {
    params: { path: pathOf(run), query: { ...paging.query, q, status: status ? [status] : undefined, order: hasEnded(run) ? 'worst' : undefined } },
  }, { placeholderData: keepPreviousData });
  useRefetchOn(run.revision, query, 400);
  return { query, paging, filtered: !!(q || status) || paging.page > 1 };
}

interface Props {
  list: ReturnType<typeof useInstances>;
  chosen: number | undefined;
  choose: (number: number) => void;
}

export function InstanceList({ list: { query, paging }, chosen, choose }: Props) {
  const t = useText();
  const filters = useFilters();
  return (
    <nav className="panel instance-list" aria-label={t('Cases of this run', '本次运行的用例')}>
      <div className="tools"><SearchBox label={t('Find a case', '查找用例')} /></div>
      <ul key={paging.page}>
        {query.data?.items.map((instance) => (
          <li key={instance.number}><Row instance={instance} current={instance.number === chosen} choose={choose} /></li>
        ))}
      </ul>
      {query.isPending && <div className="tools"><Loading rows={3} /></div>}
      {!query.data && <ErrorAlert error={query.error} retry={query.refetch} />}
      {query.data?.items.length === 0 && (
        <div className="tools muted">
          {t('No case matches.', '没有符合条件的用例。')}
          <Button type="link" size="small" onClick={() => filters.set({ search: null, status: null })}>{t('Clear filters', '清除筛选')}</Button>
        </div>
      )}
      <Pagination
        simple size="small" align="center" hideOnSinglePage showSizeChanger={false}
        current={paging.page} pageSize={paging.size} total={query.data?.total} onChange={paging.go}
      />
    </nav>
  );
}

function Row({ instance, current, choose }: { instance: Instance; current: boolean; choose: Props['choose'] }) {
  const t = useText();
  const cause = instance.diagnosis && wordOf(t, causeLooks[instance.diagnosis.cause]);
  const remark = instance.unreviewed > 0 ? t('Awaits a verdict', '等待人工判定')
    : [cause, capitalized(t(instance.failure?.summary))].filter(Boolean).join(' · ');
  return (
    <button type="button" aria-current={current} onClick={() => choose(instance.number)}>
      <StatusTag status={instance.status} iconOnly />
      <span className="name">{nameOf(t, instance)}{remark && <small title={remark}>{remark}</small>}</span>
      {instance.attempt > 0 && (
        <small>{hasEnded(instance) ? <Duration ms={instance.duration_ms} /> : `${instance.steps_done} / ${instance.steps_total}`}</small>
      )}
    </button>
  );
}
