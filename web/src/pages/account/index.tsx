import { App, Button, Form, Input } from 'antd';
import { useState } from 'react';
import { api } from '../../api/client';
import type { PasswordChange } from '../../api/schema.gen';
import { useUser } from '../../frame/session';
import { PageHeader, Section, useText } from '../../ui';
import { FormDialog, NewPasswordFields, useRequired } from '../../ui/forms';
import { Tokens } from './Tokens';

function ChangePassword({ onClose }: { onClose: () => void }) {
  const t = useText();
  const required = useRequired();
  const { message } = App.useApp();
  const change = api.useMutation('put', '/me/password', {
    meta: { inline: true }, onSuccess: () => void message.success(t('Your password is changed', '密码已修改')),
  });
  return (
    <FormDialog<PasswordChange>
      title={t('Change password', '修改密码')} verb={t('Save', '保存')} onClose={onClose}
      submit={({ current, password }) => change.mutateAsync({ body: { current, password } })}
    >
      <Form.Item name="current" label={t('Current password', '当前密码')} rules={[required]}>
        <Input.Password autoFocus autoComplete="current-password" />
      </Form.Item>
      <NewPasswordFields label={t('New password', '新密码')} />
    </FormDialog>
  );
}

export default function Account() {
  const t = useText();
  const { name } = useUser();
  const [changing, setChanging] = useState(false);
  return (
    <>
      <PageHeader title={t('Account', '账号')} description={t(`Signed in as ${name}.`, `当前登录：${name}`)} />
      <div className="sections">
        <Section title={t('Password', '密码')}>
          <div className="panel padded row" style={{ justifyContent: 'space-between' }}>
            {t('Changing it signs you out in other browsers.', '修改密码后，其他浏览器中的登录将失效。')}
            <Button onClick={() => setChanging(true)}>{t('Change password', '修改密码')}</Button>
          </div>
        </Section>
        <Tokens />
      </div>
      {changing && <ChangePassword onClose={() => setChanging(false)} />}
    </>
  );
}
