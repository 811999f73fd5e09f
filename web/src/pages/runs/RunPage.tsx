import { keepPreviousData } from '@tanstack/react-query';
import { useRef } from 'react';
import { Link, useParams } from 'react-router';
import { api } from '../../api/client';
import type { Run } from '../../api/schema.gen';
import { ErrorAlert, Loading, PageHeader, Time, useFilters, useProject, useText } from '../../ui';
import { useRefetchOn, useRun } from './follow';
import { InstancePane } from './instance/InstancePane';
import { InstanceList, useInstances } from './InstanceList';
import { LiveView } from './live/LiveView';
import { hasEnded, pathOf, targetOf, titleOf } from './model';
import { RunActions } from './RunActions';
import { RunNotices } from './RunNotices';
import { RunStatus } from './RunStatus';
import { RunSummary } from './RunSummary';

export default function RunPage() {
  const t = useText();
  const { id, to } = useProject();
  const { data: run, error, refetch } = useRun(id, Number(useParams().runId) || 0);
  const back = { to: to('/runs'), label: t('Runs', '运行') };
  if (!run) return error ? <><PageHeader title={t('Run', '运行')} back={back} /><ErrorAlert error={error} retry={refetch} /></> : <Loading />;
  const build = t(`build ${run.build}`, `构建 ${run.build}`);
  // The key keeps all that belongs to one run, its live picture above all, from the next.
  return (
    <div key={run.key}>
      <PageHeader
        title={titleOf(t, run)} back={back} tags={<span role="status" aria-label={t('Run status', '运行状态')}><RunStatus run={run} /></span>}
        actions={<><LiveView run={run} /><RunActions run={run} /></>}
        description={(
          <>
            #{run.id} · <span title={run.web_url || run.api_url}>{targetOf(run)}</span>
            {run.build && <> · {run.build_id ? <Link to={to(`/quality-cockpit?build_id=${run.build_id}`)}>{build}</Link> : build}</>}
            {' · '}{run.started_by} · <Time at={run.created_at} exact />
          </>
        )}
      />
      <div className="stack">
        <RunNotices run={run} />
        <RunSummary run={run} />
        <Instances run={run} />
      </div>
    </div>
  );
}

/** The instance that most needs a look while the run goes on. */
function useForemost(run: Run, wanted: boolean) {
  const status = run.counts.failed > 0 ? 'FAILED' : 'RUNNING,WAITING_HUMAN';
  const query = api.useQuery('get', '/projects/{project}/runs/{run}/instances', { params: { path: pathOf(run), query: { status: [status], limit: 1 } } }, {
    enabled: wanted, placeholderData: keepPreviousData,
  });
  useRefetchOn(wanted ? run.revision : undefined, query, 700);
  return wanted ? query.data?.items[0]?.number : undefined;
}

function Instances({ run }: { run: Run }) {
  const filters = useFilters();
  const pane = useRef<HTMLDivElement>(null);
  const list = useInstances(run);
  const named = Number(filters.get('instance')) || undefined;
  const foremost = useForemost(run, !named && !hasEnded(run));
  const chosen = named ?? foremost ?? list.query.data?.items[0]?.number;
  const name = (instance: number | undefined) => filters.set({ instance, attempt: null, step: null, page: filters.get('page') });
  function choose(instance: number) {
    name(instance);
    if (pane.current && pane.current.getBoundingClientRect().top < 0) pane.current.scrollIntoView();
  }
  // Once someone works in an instance that was chosen for them, it stays.
  const hold = named ? undefined : () => name(chosen);
  if (list.query.data?.total === 0 && !list.filtered) return null;
  return (
    <div className="run-split">
      <InstanceList list={list} chosen={chosen} choose={choose} />
      <div ref={pane} className="panel" onPointerDownCapture={hold} onKeyDownCapture={hold}>
        {chosen && <InstancePane key={chosen} run={run} number={chosen} />}
      </div>
    </div>
  );
}
