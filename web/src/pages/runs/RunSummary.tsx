import type { Run } from '../../api/schema.gen';
import { Duration, plural, statusColor, statusText, useFilters, useNow, useText, type Translate } from '../../ui';
import { doneOf, hasEnded, passedOf, tally } from './model';
import { CountsBar } from './RunStatus';

function headline(t: Translate, run: Run) {
  const { counts } = run;
  const [all, passed] = [plural(counts.total, 'case'), passedOf(counts)];
  if (run.status === 'QUEUED') return t('Not started yet', '尚未开始');
  if (run.status === 'PRECHECK') return t('Checking that it can run', '正在预检');
  if (!hasEnded(run)) return t(`${doneOf(counts)} of ${all} done`, `已完成 ${doneOf(counts)} / ${counts.total} 个用例`);
  if (run.status === 'CANCELLED' || run.status === 'INTERRUPTED') return t('The run ended early, so it has no verdict', '运行提前结束，没有结论');
  if (counts.failed > 0) return t(`${counts.failed} of ${all} failed`, `${counts.total} 个用例中有 ${counts.failed} 个失败`);
  if (passed === 0) return t('No case reached a verdict', '没有用例得出结论');
  const open = counts.total - passed;
  if (open > 0) return t(`Nothing failed, but ${open} of ${all} could not be checked`, `没有用例失败，但有 ${open} 个未能验证`);
  const retried = counts.passed_with_recovery;
  if (retried > 0) return t(`${all} passed, ${retried} only on a retry`, `${passed} 个用例通过，其中 ${retried} 个经过了重试`);
  return t(`${passed} of ${all} passed`, `${counts.total} 个用例全部通过`);
}

/** A time that is still growing. */
function Since({ at, less = 0 }: { at: string; less?: number }) {
  return <Duration ms={Math.max(0, useNow(200) - Date.parse(at) - less)} />;
}

export function RunSummary({ run }: { run: Run }) {
  const t = useText();
  const filters = useFilters();
  const shown = filters.get('status');
  const { started_at: started } = run;
  const asking = run.status === 'WAITING_HUMAN';
  const running = !started ? <Duration ms={null} />
    : hasEnded(run) ? <Duration ms={run.duration_ms} />
    : asking ? t('Paused', '已暂停') : <Since at={started} less={run.review_ms} />;
  return (
    <section className="panel run-summary" aria-label={t('Summary', '概况')}>
      <div className="run-progress">
        <div className="row">
          <h2>{headline(t, run)}</h2>
          {tally(run.counts).toReversed().map(({ status, count }) => (
            <button
              key={status} type="button" className="count" aria-pressed={shown === status}
              onClick={() => filters.set({ status: shown === status ? null : status, instance: null, attempt: null, step: null })}
            >
              <i style={{ background: statusColor(status) }} /><b>{count}</b> {t(statusText(status))}
            </button>
          ))}
        </div>
        <CountsBar counts={run.counts} />
      </div>
      <dl>
        <div><dt>{t('In the queue', '排队')}</dt><dd>{run.status === 'QUEUED' ? <Since at={run.created_at} /> : <Duration ms={run.queued_ms} />}</dd></div>
        <div><dt>{t('Running time', '运行')}</dt><dd>{running}</dd></div>
        <div><dt>{t('Review', '等待人工')}</dt><dd>{asking ? t('Waiting', '等待中') : <Duration ms={run.review_ms || null} />}</dd></div>
      </dl>
    </section>
  );
}
