import type { QualityGate } from '../../api/schema.gen';
import { capitalized, LookTag, useText, type Translate } from '../../ui';
import { toned } from './parts';
import { adviceLooks, signalLooks, wordOf } from './tags';

/** A release against the gate's own signal is never green. */
export const toneOf = ({ advice, gate }: QualityGate) => (advice === 'RELEASE' && gate !== 'PASS' ? 'warn' : adviceLooks[advice][0]);

/** The paragraph, without the advice that it begins with. */
export function reasonsOf(t: Translate, gate: QualityGate) {
  const [all, advice] = [t(gate.summary), wordOf(t, adviceLooks[gate.advice])];
  return !gate.override && all.startsWith(advice) ? capitalized(all.slice(advice.length).replace(/^[:.：。]\s*/, '')) : all;
}

/** The advice, beside the gate's own signal. */
export function Advice({ gate }: { gate: QualityGate }) {
  const t = useText();
  const [, Icon, en, zh] = adviceLooks[gate.advice];
  return (
    <div className="q-advice" role="status" aria-label={t('Advice', '发布建议')} style={toned(toneOf(gate))}>
      <Icon aria-hidden />
      <strong>{gate.override ? t(`${en}, by override`, gate.advice === 'HOLD' ? '人工决定暂缓' : '人工决定发布') : t(en, zh)}</strong>{' '}
      <LookTag look={signalLooks[gate.gate]} />
    </div>
  );
}
