import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { LibrarySummary, Run } from '../../api/schema.gen';
import { StatusTag, Time, useProject, useText } from '../../ui';

function Figure({ page, label, value, note }: { page: string; label: string; value: ReactNode; note: ReactNode }) {
  return (
    <Link className="panel figure" to={useProject().to(page)}>
      <span className="muted">{label}</span><strong>{value}</strong><small>{note}</small>
    </Link>
  );
}

export function Figures({ summary: s, latest }: { summary: LibrarySummary; latest: Run }) {
  const t = useText();
  const { passed, total } = latest.counts;
  const covered = s.criteria > 0 ? `${Math.floor((100 * s.criteria_covered) / s.criteria)}%` : '—'; // rounded down, so that 100% means all
  return (
    <div className="figures">
      <Figure
        page={`/runs/${latest.id}`} label={t('Latest run', '最近一次运行')} value={<StatusTag status={latest.status} />}
        note={<>{total > 0 && t(`${passed} of ${total} passed · `, `${passed} / ${total} 通过 · `)}<Time at={latest.created_at} /></>}
      />
      <Figure
        page="/requirements" label={t('Requirements', '需求')} value={s.requirements.toLocaleString('en')}
        note={t(`${s.requirements_approved} approved`, `${s.requirements_approved} 个已批准`)}
      />
      <Figure
        page="/requirements" label={t('Criteria with an approved case', '有已批准用例的验收标准')} value={covered}
        note={t(`${s.criteria_covered} of ${s.criteria}`, `${s.criteria_covered} / ${s.criteria}`)}
      />
      <Figure
        page="/cases" label={t('Cases', '用例')} value={s.cases.toLocaleString('en')}
        note={t(`${s.cases_ui} UI · ${s.cases_api} API · ${s.cases_manual} manual`, `界面 ${s.cases_ui} · 接口 ${s.cases_api} · 人工 ${s.cases_manual}`)}
      />
    </div>
  );
}
