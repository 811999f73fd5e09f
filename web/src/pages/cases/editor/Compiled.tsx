import { ExclamationCircleFilled } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { api } from '../../../api/client';
import { problemOf } from '../../../api/problem';
import { useText } from '../../../ui';
import { argumentsOf } from '../steps/named';
import { useSettled } from './hooks';

/** The steps that a sentence compiles to. */
export function Compiled({ sentence }: { sentence: string }) {
  const t = useText();
  const asked = useSettled(sentence, 120);
  const { data, error, isPlaceholderData } = api.useQuery(
    'post', '/explain', { body: { sentence: asked } }, { enabled: asked.trim() !== '', staleTime: 'static', placeholderData: keepPreviousData },
  );
  if (sentence.trim() === '') return null;
  if (error) return <div className="fault">{t(problemOf(error).message)}</div>;
  return (
    <div className="compiled" aria-busy={asked !== sentence || isPlaceholderData}>
      {data?.steps.map((step, i) => step.type === 'MANUAL_CHECK' ? (
        <div key={i} className="manual">
          <strong><ExclamationCircleFilled aria-hidden /> {t('Manual check', '人工检查')}</strong> “{step.clause || sentence}”
          <div className="muted">
            {t('The case stops here until a person gives the verdict. To automate it, quote what the page says.', '用例会停在这里等待人工判定。要自动化，请用引号写出页面上的文字。')}
          </div>
        </div>
      ) : (
        <div key={i} className="line">
          <code>{step.type}</code>
          {argumentsOf(step.arguments).map(([name, value]) => <span key={name}><span className="muted">{name}</span> {value}</span>)}
        </div>
      ))}
    </div>
  );
}
