import { Alert, Input, Radio } from 'antd';
import { useState } from 'react';
import { api } from '../../../api/client';
import type { InstanceDetail, Review, Run, Step } from '../../../api/schema.gen';
import { ErrorAlert, RoleButton, Time, useDenied, useText } from '../../../ui';
import { keptInTab } from '../kept';
import { hasEnded, pathOf, stepText } from '../model';

interface Draft {
  found: Record<number, boolean>;
  note: string;
}

/** A verdict that has not been recorded outlasts a reload, or a look at another case. */
function useDraft(key: string) {
  const [draft, setDraft] = useState(() => JSON.parse(keptInTab.getItem(key) ?? '{"found": {}, "note": ""}') as Draft);
  function change(changes: Partial<Draft>) {
    setDraft({ ...draft, ...changes });
    keptInTab.setItem(key, JSON.stringify({ ...draft, ...changes }));
  }
  return { ...draft, change };
}

/** Takes a person's verdict on a manual check, and on each assertion that it kept the run from reaching. Nothing is chosen beforehand. */
export function VerdictForm({ run, instance, steps }: { run: Run; instance: InstanceDetail; steps: Step[] }) {
  const t = useText();
  const denied = useDenied('tester');
  const { found, note, change } = useDraft(`sentinel.verdict.${run.key}.${instance.number}`);
  const give = api.useMutation('post', '/projects/{project}/runs/{run}/instances/{number}/verdict', { meta: { inline: true } });
  const verdicts = Object.entries(found).map(([step, passed]) => ({ step: Number(step), passed }));
  const settled = verdicts.length === steps.length || verdicts.some(({ passed }) => !passed);
  const closed = !!denied || !hasEnded(run) || give.isSuccess;
  return (
    <section className="verdict" aria-label={t('Your verdict', '人工判定')}>
      <div>
        <h3>{t(denied ? 'This case needs a tester’s verdict' : 'This case needs your verdict', '该用例需要人工判定')}</h3>
        <div className="muted">
          {hasEnded(run)
            ? t('Check each of these yourself. The verdict is recorded under your name, and cannot be changed.', '请逐项亲自检查。结论将记在你的名下，且不能更改。')
            : t('It can be given once the run has ended.', '运行结束后即可判定。')}
        </div>
      </div>
      {steps.map(({ number = 0, ...step }) => (
        <div key={number} className="check">
          <span><span className="muted">{number}</span> {stepText(t, step)}</span>
          <Radio.Group
            aria-label={t(`Step ${number}`, `第 ${number} 步`)} disabled={closed} value={found[number]}
            onChange={(event) => change({ found: { ...found, [number]: event.target.value === true } })}
            options={[{ value: true, label: t('Pass', '通过') }, { value: false, label: t('Fail', '不通过') }]}
          />
        </div>
      ))}
      <Input.TextArea
        aria-label={t('Note', '备注')} placeholder={t('Note: what you saw (optional)', '备注：你看到了什么（选填）')} autoSize={{ minRows: 2, maxRows: 8 }}
        maxLength={2000} disabled={closed} value={note} onChange={(event) => change({ note: event.target.value })}
      />
      <ErrorAlert error={give.error} />
      <div className="row">
        <RoleButton
          need="tester" type="primary" disabled={closed || !settled} loading={give.isPending}
          onClick={() => give.mutate({ params: { path: { ...pathOf(run), number: instance.number } }, body: { steps: verdicts, note } })}
        >
          {t('Record verdict', '提交结论')}
        </RoleButton>
        {!settled && !closed && <span className="muted">{t('Pass every check, or fail one.', '需全部通过，或至少一项不通过。')}</span>}
      </div>
    </section>
  );
}

export function GivenVerdict({ review }: { review: Review }) {
  const t = useText();
  const words = review.steps.every(({ passed }) => passed)
    ? t(`${review.person} passed the manual checks`, `${review.person} 判定人工检查通过`)
    : t(`${review.person} failed a manual check`, `${review.person} 判定人工检查不通过`);
  return (
    <Alert
      type="info" showIcon title={<>{words} <span className="muted">· <Time at={review.at} exact /></span></>}
      description={review.note && <span style={{ whiteSpace: 'pre-wrap' }}>{review.note}</span>}
    />
  );
}
