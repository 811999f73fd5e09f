import { EyeOutlined } from '@ant-design/icons';
import { Alert, App } from 'antd';
import { Link } from 'react-router';
import { api } from '../../api/client';
import type { Case } from '../../api/schema.gen';
import { LookTag, RoleButton, Time, useProject, useText } from '../../ui';

export function ReviewTag() {
  const hint = useText()('A criterion has changed since the case was approved.', '用例批准之后，验收标准有改动。');
  return <LookTag look={['warn', EyeOutlined, 'Needs review', '待复核']} hint={hint} />;
}

/** The criteria that have changed under an approved case, as they read now. */
export function ReviewNotice({ saved }: { saved: Case }) {
  const t = useText();
  const { path, to } = useProject();
  const { message } = App.useApp();
  const confirmation = api.useMutation('post', '/projects/{project}/cases/{id}/confirm');
  const { review, approved_version: version } = saved;
  if (!review) return null;
  const confirm = () => confirmation.mutate(
    { params: { path: { ...path, id: saved.id } }, body: { version, criteria: review.map(({ code, changed_at }) => ({ code, changed_at })) } },
    { onSuccess: () => void message.success(t(`Version ${version} is confirmed`, `已确认版本 ${version}`)) },
  );
  return (
    <Alert
      className="review-notice" type="warning" showIcon
      title={t('What this case covers has changed since it was approved', '该用例批准之后，它覆盖的验收标准有改动')}
      description={(
        <>
          {review.map(({ code, title, text, changed_at: at }) => (
            <blockquote key={code}>
              <div><Link to={to(`/requirements?search=${encodeURIComponent(code)}`)}>{code}</Link> <span className="muted"><Time at={at} /></span></div>
              {title && title !== text && <div className="row-title">{title}</div>}
              {text}
            </blockquote>
          ))}
          <div className="row">
            <RoleButton need="tester" size="small" loading={confirmation.isPending} onClick={confirm}>
              {t(`Version ${version} is still right`, `版本 ${version} 仍然正确`)}
            </RoleButton>
            <span className="muted">
              {version === saved.version ? t('If it is not, edit the case and approve it.', '否则请修改用例并批准。')
                : t(`Below is a later draft, and History has version ${version}. Approving the draft ends the review too.`,
                  `下方是更新的草稿，版本 ${version} 见“历史”。批准草稿同样会结束复核。`)}
            </span>
          </div>
        </>
      )}
    />
  );
}
