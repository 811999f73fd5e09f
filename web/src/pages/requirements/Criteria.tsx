import { Checkbox, Select } from 'antd';
import { Link } from 'react-router';
import { api } from '../../api/client';
import type { Correction, Requirement } from '../../api/schema.gen';
import { plural, useDenied, useProject, useText } from '../../ui';
import { priorities } from '../../ui/review';

/** Leads to the cases that were approved before a criterion changed. A case may cover several, so a requirement has no count. */
export function ToReview({ code, count }: { code: string; count?: number }) {
  const [t, { to }] = [useText(), useProject()];
  return (
    <Link className="to-review" to={to(`/cases?covers=${encodeURIComponent(code)}&review=true`)}>
      {count ? t(`${plural(count, 'case')} to review`, `${count} 个用例待复核`) : t('Cases to review', '有用例待复核')}
    </Link>
  );
}

export function Criteria({ requirement }: { requirement: Requirement }) {
  const t = useText();
  const { path, to } = useProject();
  const denied = useDenied('tester');
  const correction = api.useMutation('patch', '/projects/{project}/criteria/{id}');
  const correct = (id: number, body: Correction) => correction.mutate({ params: { path: { ...path, id } }, body });
  const disabled = !!denied || requirement.status === 'archived';
  return (
    <div className="criteria">
      {requirement.story && <p className="muted">{requirement.story}</p>}
      {requirement.criteria.map(({ id, code, title, text, place, priority, security, security_corrected, cases, approved_cases: approved, ...rest }) => (
        <div key={id} className="criterion">
          <div><code>{code}</code><div className="row-note" title={t(place)}>{t(place)}</div></div>
          <div className="words">{title && title !== text && <div className="row-title">{title}</div>}{text}</div>
          <Select
            size="small" aria-label={t(`Priority of ${code}`, `${code} 的优先级`)} value={priority} disabled={disabled} title={denied}
            options={priorities.map((value) => ({ value }))} onChange={(next) => correct(id, { priority: next })}
          />
          <span title={denied ?? (security_corrected ? t('Set by a person', '由人工设置') : t('Judged from its words', '根据文字判断'))}>
            <Checkbox
              checked={security} disabled={disabled} aria-label={t(`Security: ${code}`, `安全：${code}`)}
              onChange={(event) => correct(id, { security: event.target.checked })}
            >
              {t('Security', '安全')}
            </Checkbox>
          </span>
          {cases === 0 && approved === 0 ? <span className="muted">{t('No case', '没有用例')}</span> : (
            <div>
              <Link to={to(`/cases?covers=${encodeURIComponent(code)}`)}>
                {t(`${plural(cases, 'case')}, ${approved} approved`, `${cases} 个用例，${approved} 个已批准`)}
              </Link>
              {!!rest.review_cases && <ToReview code={code} count={rest.review_cases} />}
            </div>
          )}
        </div>
      ))}
    </div>
  );
}
