import { Fragment, type CSSProperties, type ReactNode } from 'react';
import type { Failure, Step } from '../../../api/schema.gen';
import { capitalized, statusColor, useText, type Words } from '../../../ui';
import { Comparison } from './parts';

const classNames: Record<string, Words> = {
  ASSERTION: { en: 'Wrong result', zh: '结果不符' },
  LOCATOR: { en: 'Element not usable', zh: '元素不可用' },
  AUTH: { en: 'Access refused', zh: '访问被拒' },
  TIMEOUT: { en: 'No answer in time', zh: '响应超时' },
  NETWORK: { en: 'Connection failed', zh: '连接失败' },
  DATA: { en: 'Test data missing', zh: '测试数据缺失' },
  POLICY: { en: 'Held back by a rule', zh: '被规则拦下' },
  SYSTEM: { en: 'Test tool failed', zh: '测试工具故障' },
};

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

interface Props {
  failure: Failure;
  status: string;
  where?: string;
  comparison?: Step['comparison'];
  children?: ReactNode;
}

/** A whole failure: what went wrong, what was seen, and what to try. */
export function FailureCard({ failure, status, where, comparison, children }: Props) {
  const t = useText();
  const attempts = failure.attempts?.map(({ from_ms: from, to_ms: to, times, obstacle }) =>
    `${seconds(from)}${to > from ? ` – ${seconds(to)}` : ''}  ${t(obstacle)}${times > 1 ? t(` (${times} times)`, `（${times} 次）`) : ''}`);
  const details = failure.details?.filter(({ label }) => !comparison || !['expected', 'observed'].includes(label.en)) ?? [];
  const facts = [
    [t('Effect', '影响'), t(failure.effect)],
    ...details.map(({ label, text }) => [capitalized(t(label)), t(text)]),
    [t('Attempts', '尝试'), attempts?.join('\n')],
    [t('Try', '建议'), t(failure.hint)],
  ].filter(([, text]) => text);
  return (
    <section className="failure" style={{ '--tone': statusColor(status) } as CSSProperties} aria-label={t('Why it did not pass', '未通过的原因')}>
      <div>
        <div className="kind">{t(classNames[failure.class])} <code>{failure.class.toLowerCase()}/{failure.code}</code></div>
        <h3>{capitalized(t(failure.summary))}</h3>
        {where && <div className="muted">{where}</div>}
      </div>
      <Comparison comparison={comparison} />
      {facts.length > 0 && <dl>{facts.map(([label, text], i) => <Fragment key={i}><dt>{label}</dt><dd>{text}</dd></Fragment>)}</dl>}
      {children}
    </section>
  );
}
