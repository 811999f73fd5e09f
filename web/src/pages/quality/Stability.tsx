import { Link } from 'react-router';
import type { JudgedCase, QualityOutcome } from '../../api/schema.gen';
import { formatDuration, statusColor, statusText, useText } from '../../ui';
import { fraction, percent } from './parts';
import { useScope } from './scope';
import { causeLooks, keysOf, wordOf } from './tags';

/** A case's last runs, oldest first. A failure is taller and hatched, and a recovery hollow. */
export function History({ outcomes }: { outcomes: QualityOutcome[] }) {
  const [t, { evidence }] = [useText(), useScope()];
  if (outcomes.length === 0) return <span className="muted">—</span>;
  return (
    <span className="q-history">
      {outcomes.map((outcome) => {
        const label = [`#${outcome.run}`, outcome.build, t(statusText(outcome.status)), formatDuration(outcome.duration_ms)]
          .filter(Boolean).join(' · ');
        const style = { color: statusColor(outcome.status) };
        return <Link key={outcome.run} to={evidence(outcome)} title={label} aria-label={label} data-status={outcome.status} style={style} />;
      })}
    </span>
  );
}

export function CauseCounts({ causes }: { causes: Record<string, number> }) {
  const t = useText();
  const found = keysOf(causeLooks).filter((cause) => causes[cause]);
  return found.length > 0 ? found.map((cause) => <div key={cause}>{wordOf(t, causeLooks[cause])} × {causes[cause]}</div>) : '—';
}

/** What a case's last runs in one environment say about it. */
export function Stability({ row: { stability: s, history } }: { row: JudgedCase }) {
  const t = useText();
  if (history.length === 0) return <span className="muted">{t('It has neither passed nor failed in this environment.', '它在此环境中还没有通过或失败的记录。')}</span>;
  const facts = [
    [t('Last runs', '最近的运行'), <History key="history" outcomes={history} />],
    [t('Passed first time', '首次通过率'), `${percent(s.passes)} (${fraction(s.passes)})`],
    [t('Passed on retry', '重试通过率'), s.retry_passes.of > 0 ? `${percent(s.retry_passes)} (${fraction(s.retry_passes)})` : '—'],
    [t('Mean time', '平均耗时'), formatDuration(s.mean_ms)],
    [t('P95 time', 'P95 耗时'), formatDuration(s.p95_ms)],
    [t('Locator changes', '定位变更次数'), s.locator_changes],
    [t('Healed', '自愈次数'), s.heals],
    [t('Causes', '失败原因'), <CauseCounts key="causes" causes={s.causes} />],
  ] as const;
  return <dl className="q-facts">{facts.map(([name, value]) => <div key={name}><dt>{name}</dt><dd>{value}</dd></div>)}</dl>;
}
