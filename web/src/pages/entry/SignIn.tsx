import { Button, Form, Input } from 'antd';
import { useEffect, useRef, useState } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { api, http } from '../../api/client';
import { enter } from '../../frame/session';
import { ErrorAlert, useText } from '../../ui';
import { useRequired } from '../../ui/forms';
import { Entry, EntryCard } from './Entry';

function SignInForm({ name }: { name?: string }) {
  const t = useText();
  const required = useRequired();
  const signIn = api.useMutation('post', '/session', { meta: { inline: true }, onSuccess: enter });
  return (
    <Form<{ name: string; password: string }>
      name="sign-in" layout="vertical" size="large" requiredMark={false} initialValues={{ name }} onFinish={(body) => signIn.mutate({ body })}
    >
      <ErrorAlert error={signIn.error} style={{ marginBottom: 16 }} />
      <Form.Item name="name" label={t('User name', '用户名')} rules={[required]}><Input autoFocus autoComplete="username" /></Form.Item>
      <Form.Item name="password" label={t('Password', '密码')} rules={[required]}><Input.Password autoComplete="current-password" /></Form.Item>
      <Button type="primary" htmlType="submit" block loading={signIn.isPending}>{t('Sign in', '登录')}</Button>
    </Form>
  );
}

export function SignIn() {
  const t = useText();
  const setup = api.useQuery('get', '/setup');
  const [hasAccount, setHasAccount] = useState(false); // made through the API, before any administrator had a password
  if (setup.isPending) return null;
  if (setup.data?.needed && !hasAccount) {
    const lead = t(
      'No administrator can sign in yet. To make one, open the one-time link that “sentinel serve” printed when it started.',
      '目前还没有可登录的管理员。请打开 “sentinel serve” 启动时输出的一次性链接，创建管理员。',
    );
    return (
      <Entry title={t('This server is new', '服务器尚未初始化')} lead={lead}>
        <Button block onClick={() => setHasAccount(true)}>{t('I have an account', '我已有账号')}</Button>
      </Entry>
    );
  }
  const lead = t('No account, or no password? Ask this server’s administrator.', '没有账号或忘记密码？请联系服务器管理员。');
  return <Entry title={t('Welcome back', '欢迎回来')} lead={lead}><SignInForm /></Entry>;
}

const showModal = (dialog: HTMLDialogElement | null) => dialog?.showModal();

/** The browser's own dialog, since it lies above any of the page's and takes the focus from it. */
export function SignInAgain({ name }: { name: string }) {
  const t = useText();
  const title = t('Your session has ended', '登录已过期');
  return (
    <dialog
      className="entry" ref={showModal} aria-label={title} onClose={(event) => showModal(event.currentTarget)} onKeyDown={(e) => e.stopPropagation()}
    >
      <EntryCard title={title} lead={t('Sign in to go on where you were.', '重新登录后可继续刚才的操作。')}><SignInForm name={name} /></EntryCard>
    </dialog>
  );
}

/** With several projects, or none, it opens their list. */
async function openOnlyProject() {
  const { data } = await http.GET('/projects', { params: { query: { limit: 1 } } });
  location.replace(data?.total === 1 ? `/projects/${data.items[0]?.id}` : '/');
}

/** /signin#TOKEN, as `sentinel demo` prints it. */
export function SignInByLink() {
  const t = useText();
  const navigate = useNavigate();
  const link = useLocation().hash.slice(1);
  const sent = useRef('');
  const { mutate, error } = api.useMutation('post', '/session', { meta: { inline: true }, onSuccess: openOnlyProject });
  useEffect(() => {
    if (!link) return void navigate('/', { replace: true });
    if (sent.current !== link) mutate({ body: { link } });
    sent.current = link;
  }, [link, mutate, navigate]);
  if (!error) return null;
  return (
    <Entry
      title={t('This link did not sign you in', '无法通过此链接登录')} lead={t('Start “sentinel demo” again for a new one.', '重新启动 “sentinel demo” 可获得新链接。')}
    >
      <div className="stack"><ErrorAlert error={error} /><Link to="/">{t('Go to the console', '前往控制台')}</Link></div>
    </Entry>
  );
}
