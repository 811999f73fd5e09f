import { Button, Modal } from 'antd';
import { Link, useNavigate } from 'react-router';
import type { DraftedRequirements } from '../../api/schema.gen';
import { capitalized, plural, useProject, useText } from '../../ui';
import { DraftedSummary } from '../../ui/importing';

const mostShown = 200;

/** What generating came to, and what is in the way of the criteria that need a person. */
export function Generated({ outcome, covers, onClose }: { outcome: DraftedRequirements; covers?: string; onClose: () => void }) {
  const [t, navigate, { to }] = [useText(), useNavigate(), useProject()];
  const { automated, criteria } = outcome;
  const open = criteria.filter((one) => !one.automated || one.opens_no_page || one.needs.length > 0);
  const cases = to(covers ? `/cases?covers=${encodeURIComponent(covers)}` : '/cases?generated=true');
  return (
    <Modal
      open width={760} onCancel={onClose}
      title={t(`${automated} of ${plural(criteria.length, 'criterion', 'criteria')} automated`, `${criteria.length} 条验收标准中有 ${automated} 条已自动化`)}
      footer={(
        <>
          <Button onClick={onClose}>{t('Close', '关闭')}</Button>
          <Button type="primary" onClick={() => void navigate(cases)}>{t('Review the cases', '查看用例')}</Button>
        </>
      )}
    >
      <div className="stack dialog-body">
        <DraftedSummary drafted={outcome} />
        {open.length > 0 && (
          <div>
            <h3>{t(`${open.length} to look at`, `${open.length} 条需要处理`)}</h3>
            <ul className="scroll-list panel" style={{ maxHeight: 320 }}>
              {open.slice(0, mostShown).map(({ code, case_id, name, obstacles, opens_no_page, needs }) => (
                <li key={code}>
                  <Link to={to(`/cases/${case_id}`)}>{name}</Link>
                  {obstacles.map(({ clause, reason }, i) => (
                    <div key={i}>{clause && <span style={{ color: 'var(--warn)' }}>“{clause}” </span>}<span className="muted">{capitalized(t(reason))}</span></div>
                  ))}
                  {opens_no_page && <div className="muted">{t('It needs a first step such as Open /login.', '需要先打开页面，例如“打开 /login”。')}</div>}
                  {needs.length > 0 && <div className="muted">{t('Needs ', '需要 ')}<code>{needs.join(', ')}</code></div>}
                </li>
              ))}
              {open.length > mostShown && <li><Link to={to('/cases?kind=manual')}>{t('See all manual cases', '查看全部人工用例')}</Link></li>}
            </ul>
          </div>
        )}
      </div>
    </Modal>
  );
}
