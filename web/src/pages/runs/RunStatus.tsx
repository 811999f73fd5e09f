import type { Counts, Run } from '../../api/schema.gen';
import { statusColor, StatusTag, statusText, useText } from '../../ui';
import { doneOf, tally } from './model';
import './runs.css';

/** A run's status, with its place while it is queued. */
export function RunStatus({ run }: { run: Run }) {
  const t = useText();
  return (
    <span className="nowrap">
      <StatusTag status={run.status} />
      {!!run.place && <span className="muted"> {t(`no. ${run.place}`, `第 ${run.place} 位`)}</span>}
    </span>
  );
}

/** How a run's instances have ended. What has not ended stays empty. */
export function CountsBar({ counts }: { counts: Counts }) {
  const t = useText();
  const parts = tally(counts);
  const left = counts.total - doneOf(counts);
  const words = parts.map(({ status, count }) => t(`${count} ${statusText(status).en.toLowerCase()}`, `${count} 个${statusText(status).zh}`));
  const label = [...words, ...(left > 0 ? [t(`${left} to go`, `${left} 个未完成`)] : [])].join(t(', ', '，'));
  return (
    <div className="counts-bar" role="img" aria-label={label} title={label}>
      {parts.toReversed().map(({ status, count }) => <span key={status} style={{ flexGrow: count, background: statusColor(status) }} />)}
      {left > 0 && <span style={{ flexGrow: left }} />}
    </div>
  );
}
