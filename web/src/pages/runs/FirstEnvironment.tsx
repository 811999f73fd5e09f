import { Alert, Button, Form, Input } from 'antd';
import { api } from '../../api/client';
import { ErrorAlert, useDenied, useProject, useText } from '../../ui';

/** Adds a project's first environment without leaving the run that needs it. */
export function FirstEnvironment() {
  const t = useText();
  const { path } = useProject();
  const denied = useDenied('administrator');
  const add = api.useMutation('post', '/projects/{project}/environments', { meta: { inline: true } });
  const none = t('This project has no environment to run against yet.', '该项目还没有可供运行的环境。');
  if (denied) return <Alert type="info" showIcon title={none} description={t('Ask one of its administrators to add one in Settings.', '请项目管理员在“设置”中添加。')} />;
  return (
    <Form<{ name: string; web_url: string; api_url: string }>
      name="first-environment" layout="vertical" requiredMark={false} initialValues={{ name: t('Test', '测试') }} className="stack"
      onFinish={(body) => add.mutate({ params: { path }, body })}
    >
      <Alert type="info" showIcon title={none} />
      <div>
        <Form.Item name="name" label={t('Name', '名称')} rules={[{ required: true, whitespace: true }]}><Input maxLength={100} /></Form.Item>
        <Form.Item name="web_url" label={t('Web URL', '网站地址')} rules={[{ required: true, whitespace: true }]}>
          <Input autoFocus placeholder="https://test.example.com" />
        </Form.Item>
        <Form.Item name="api_url" label={t('API URL', 'API 地址')}><Input placeholder={t('If it is another', '与网站地址不同时填写')} /></Form.Item>
        <Button htmlType="submit" loading={add.isPending}>{t('Add environment', '添加环境')}</Button>
      </div>
      <ErrorAlert error={add.error} />
    </Form>
  );
}
