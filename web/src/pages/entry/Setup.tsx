import { Button, Form, Input } from 'antd';
import { Navigate, useLocation } from 'react-router';
import { api } from '../../api/client';
import { ErrorAlert, useText } from '../../ui';
import { NewPasswordFields, useRequired } from '../../ui/forms';
import { Entry } from './Entry';

export default function Setup() {
  const t = useText();
  const required = useRequired();
  const token = useLocation().hash.slice(1);
  const recovering = api.useQuery('get', '/setup').data?.needed === false;
  const setUp = api.useMutation('post', '/setup', { meta: { inline: true, readOnly: true }, onSuccess: () => location.replace('/') });
  if (!token) return <Navigate to="/" replace />;
  const lead = recovering
    ? t('The account that you name gets this password and becomes an administrator.', '你填写的账号将改用此密码，并成为管理员。')
    : t('Make the first account. It manages this server’s users and projects.', '创建第一个账号，用于管理此服务器的用户和项目。');
  return (
    <Entry title={recovering ? t('Recover access', '恢复访问') : t('Set up Sentinel', '初始化 Sentinel')} lead={lead}>
      <Form<{ name: string; password: string }>
        name="setup" layout="vertical" size="large" requiredMark={false}
        onFinish={({ name, password }) => setUp.mutate({ body: { token, name, password } })}
      >
        <ErrorAlert error={setUp.error} style={{ marginBottom: 16 }} />
        <Form.Item name="name" label={t('User name', '用户名')} rules={[required]}>
          <Input autoFocus autoComplete="username" maxLength={100} />
        </Form.Item>
        <NewPasswordFields label={t('Password', '密码')} />
        <Button type="primary" htmlType="submit" block loading={setUp.isPending}>{t('Continue', '继续')}</Button>
      </Form>
    </Entry>
  );
}
