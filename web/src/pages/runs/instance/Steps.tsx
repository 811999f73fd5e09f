import { useEffect, useRef } from 'react';
import { useLocation } from 'react-router';
import type { Run, Step } from '../../../api/schema.gen';
import { capitalized, Duration, StatusTag, useText, type Words } from '../../../ui';
import { stepText } from '../model';
import { FailureCard } from './FailureCard';
import { Comparison, Screenshots } from './parts';

const phases: Record<Step['phase'], Words> = {
  login: { en: 'Sign-in', zh: '登录' },
  setup: { en: 'Setup', zh: '准备' },
  steps: { en: 'Steps', zh: '步骤' },
  cleanup: { en: 'Cleanup', zh: '清理' },
};

interface Props {
  run: Run;
  steps: Step[];
  /** The step whose failure and screenshot stand above the list. */
  culprit: Step | undefined;
  /** The number of the step that a link leads to. */
  pointed: number | undefined;
}

export function Steps({ run, steps, culprit, pointed }: Props) {
  const t = useText();
  const phased = steps.some(({ phase }) => phase !== 'steps');
  return (
    <ol className="steps" aria-label={t('Steps', '步骤')}>
      {steps.map((step, i) => (
        <li key={step.position}>
          {phased && step.phase !== steps[i - 1]?.phase && <div className="run-phase">{t(phases[step.phase])}</div>}
          <StepRow run={run} step={step} explained={step === culprit} pointed={!!pointed && step.number === pointed} />
        </li>
      ))}
    </ol>
  );
}

function StepRow({ run, step, explained, pointed }: { run: Run; step: Step; explained: boolean; pointed: boolean }) {
  const t = useText();
  const row = useRef<HTMLDivElement>(null);
  const { key } = useLocation();
  useEffect(() => {
    if (pointed) row.current?.scrollIntoView({ block: 'center' });
  }, [pointed, key]);
  const timed = step.status !== 'NOT_RUN' && step.status !== 'RUNNING' && !step.reviewed_by;
  const number = step.number ?? step.position;
  return (
    <div className="run-step" data-status={step.status} aria-current={pointed ? 'step' : undefined} ref={row}>
      <span className="number">{step.number}</span>
      <StatusTag status={step.status} iconOnly />
      <div className="body" style={{ paddingLeft: Math.min(step.depth, 4) * 14 }}>
        <div title={`${step.file}:${step.line}`}>{stepText(t, step)}</div>
        {step.reviewed_by && <div className="muted">{t(`Judged by ${step.reviewed_by}`, `由 ${step.reviewed_by} 判定`)}</div>}
        {step.notes.map((note, i) => <div key={i} className="muted">{capitalized(t(note))}</div>)}
        {!explained && (
          <>
            {step.failure
              ? <FailureCard failure={step.failure} status={step.status} comparison={step.comparison} />
              : <Comparison comparison={step.comparison} />}
            <Screenshots run={run} evidence={step.evidence} small={!step.failure} label={t(`Screenshot of step ${number}`, `第 ${number} 步的截图`)} />
          </>
        )}
      </div>
      <small className="muted">{timed && <Duration ms={step.duration_ms} />}</small>
    </div>
  );
}
