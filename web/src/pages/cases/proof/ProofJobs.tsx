import { useQueryClient } from '@tanstack/react-query';
import { Alert, Progress } from 'antd';
import { useEffect, useRef, useState } from 'react';
import { Link } from 'react-router';
import { api } from '../../../api/client';
import type { Run } from '../../../api/schema.gen';
import { capitalized, plural, RoleButton, useNow, useProject, useText, type Translate } from '../../../ui';
import { keptInTab } from '../../runs/kept';
import { hasEnded, titleOf } from '../../runs/model';

/** The project's last proof jobs, or a case's last one. Cases and their proofs are fetched again as verdicts come. */
export function useProofJobs(caseId?: number) {
  const [client, { path }] = [useQueryClient(), useProject()];
  const jobs = api.useQuery('get', '/projects/{project}/proofs', { params: { path, query: { case_id: caseId, limit: 10 } } }, {
    refetchInterval: ({ state }) => (state.data?.items.every(hasEnded) ? 10_000 : 700),
  }).data?.items;
  const mark = jobs && JSON.stringify(jobs.map(({ id, status, proof }) => [id, status, proof?.proven, proof?.weak, proof?.not_passing]));
  const marked = useRef(mark);
  useEffect(() => {
    if (marked.current && marked.current !== mark) {
      void client.invalidateQueries({ predicate: ({ queryKey }) => /\/cases(\/\{id\}(\/proofs)?)?$/.test(String(queryKey[1])) });
    }
    marked.current = mark;
  }, [client, mark]);
  return jobs ?? [];
}

function headline(t: Translate, job: Run) {
  const [{ status, place, stops }, title] = [job, titleOf(t, job)];
  if (status === 'QUEUED') return t(`Proof no. ${place} in the queue: ${title}`, `证明排队中（第 ${place} 位）：${title}`);
  if (status === 'DONE') return t(`Proof finished: ${title}`, `证明已完成：${title}`);
  if (status === 'CANCELLED') return t(`Proof stopped: ${title}`, `证明已停止：${title}`);
  if (status === 'BLOCKED' || status === 'INTERRUPTED') return t(`The proof could not finish: ${title}`, `证明未能完成：${title}`);
  return stops > 0 ? t(`Cleaning up: ${title}`, `正在清理：${title}`) : t(`Proving: ${title}`, `正在证明：${title}`);
}

/** A proof job's progress, and then what came of it. */
export function ProofJob({ job, onClose }: { job: Run; onClose?: () => void }) {
  const t = useText();
  const { path, to } = useProject();
  const stop = api.useMutation('post', '/projects/{project}/proofs/{job}/stop');
  if (!job.proof) return null;
  const { cases, done, planned, proven, weak, not_passing: notPassing, skipped, skips = [] } = job.proof;
  const ended = hasEnded(job);
  const left = cases - proven - weak - notPassing - skipped;
  const counts = [
    job.environment,
    !ended && planned > 0 && t(`${done} of ${plural(planned, 'trial')}`, `已试验 ${done} / ${planned} 次`),
    proven > 0 && t(`${proven} proven`, `${proven} 个已证明`),
    weak > 0 && t(`${weak} weak`, `${weak} 个弱用例`),
    notPassing > 0 && t(`${notPassing} not passing`, `${notPassing} 个未能通过`),
    skipped > 0 && t(`${skipped} skipped`, `${skipped} 个已跳过`),
    left > 0 && (ended ? t(`${left} without a verdict`, `${left} 个没有结论`) : t(`${plural(left, 'case')} to go`, `还剩 ${left} 个用例`)),
  ];
  return (
    <Alert
      className="proof-job" role="status" showIcon title={headline(t, job)} type={!ended ? 'info' : proven === cases ? 'success' : 'warning'}
      closable={ended && onClose && { onClose, 'aria-label': t('Dismiss', '关闭') }}
      action={!ended && (
        <RoleButton need="tester" size="small" danger disabled={job.stops > 1} onClick={() => stop.mutate({ params: { path: { ...path, job: job.id } } })}>
          {job.stops === 0 ? t('Stop', '停止') : t('End cleanup', '终止清理')}
        </RoleButton>
      )}
      description={(
        <>
          {!ended && <Progress size="small" showInfo={false} status="active" percent={(100 * done) / (planned || 1)} aria-label={t('Progress', '进度')} />}
          <div className="muted">{counts.filter(Boolean).join(' · ')}</div>
          {job.failure && <div>{[job.failure.summary, job.failure.hint].filter(Boolean).map((text) => <div key={t(text)}>{capitalized(t(text))}</div>)}</div>}
          {skips.slice(0, 5).map(({ id, name, why }) => <div key={id}><Link to={to(`/cases/${id}`)}>{name}</Link>{t(': ', '：')}{why}</div>)}
        </>
      )}
    />
  );
}

const shownFor = 10 * 60_000;

/** The jobs under way, and the last one for a while after its end. */
export function ProofJobs() {
  const [jobs, now, { id }] = [useProofJobs(), useNow(60_000), useProject()];
  const key = `sentinel.proof-seen.${id}`;
  const [seen, setSeen] = useState(() => Number(keptInTab.getItem(key)));
  const shown = jobs.filter((job, i) => !hasEnded(job) || (i === 0 && job.id > seen && now - Date.parse(job.finished_at ?? '') < shownFor));
  return shown.map((job) => <ProofJob key={job.id} job={job} onClose={() => (keptInTab.setItem(key, String(job.id)), setSeen(job.id))} />);
}
