import { App, Button, Form, Input } from 'antd';
import { useState } from 'react';
import { Navigate } from 'react-router';
import { api, queryClient } from '../../api/client';
import type { Environment } from '../../api/schema.gen';
import { NotFound } from '../../frame/errors';
import { ErrorAlert, Loading, PageHeader, RoleButton, Section, useConfirm, useDenied, useProject, useText, useUnsavedGuard } from '../../ui';
import { BasicInputs, PairsInput, ProtectedInput, ProtectedTag } from './environmentInputs';
import { settingsOf, valuesOf, type Values } from './environmentValues';
import { Secrets } from './Secrets';
import { TestData } from './TestData';
import './settings.css';

function Inputs() {
  const t = useText();
  const denied = useDenied('administrator');
  const beyond = t('Other sites that a run may open or call, such as a sign-in service. One on each line.', '运行时允许访问的其他站点，例如登录服务。每行一个。');
  return (
    <>
      <Section title={t('Where runs go', '运行目标')} description={denied ?? t('Secrets are sent only to these addresses.', '机密只会发送到这些地址。')}>
        <div className="panel padded">
          <BasicInputs />
          <Form.Item name="allow_origins" label={t('Allowed origins', '允许的源')} extra={beyond}>
            <Input.TextArea disabled={!!denied} autoSize={{ minRows: 2 }} placeholder={t('None', '无')} />
          </Form.Item>
          <Form.Item name="proxy" label={t('Proxy', '代理')}><Input disabled={!!denied} placeholder={t('None', '无')} /></Form.Item>
          <ProtectedInput />
        </div>
      </Section>
      <Section title={t('Headers', '请求头')} description={t('For a credential, write {{secret:NAME}}.', '如需凭据，请写 {{secret:NAME}}。')}>
        <div className="panel padded">
          <PairsInput field="headers" noun={t('Header', '请求头')} adding={t('Add header', '添加请求头')} example={{ name: 'X-Tenant', value: 'qa' }} />
        </div>
      </Section>
      <Section title={t('Variables', '变量')} description={t('A case reads one as {{name}}.', '在用例中以 {{name}} 引用。')}>
        <div className="panel padded">
          <PairsInput field="vars" noun={t('Variable', '变量')} adding={t('Add variable', '添加变量')} example={{ name: 'user', value: 'customer' }} />
        </div>
      </Section>
      <Section title={t('Browser', '浏览器')} description={t('What is left empty keeps its default.', '留空则使用默认值。')}>
        <div className="panel padded fields">
          <Form.Item name="viewport" label={t('Viewport', '视口')}><Input placeholder={t('Such as 1440x900', '例如 1440x900')} /></Form.Item>
          <Form.Item name="timeout" label={t('Step timeout', '步骤超时')}><Input placeholder={t('Such as 10s', '例如 10s')} /></Form.Item>
          <Form.Item name="second_look" label={t('Second look', '失败后观察')} tooltip={t(
            'How long a failed step is watched for its diagnosis. GET requests may be sent again meanwhile; 0s switches that off.',
            '步骤失败后继续观察多久，用于失败归因。其间可能重发 GET 请求；填 0s 可关闭。',
          )}><Input placeholder="3s" /></Form.Item>
          <Form.Item name="locale" label={t('Locale', '语言区域')}><Input placeholder={t('Such as en-US', '例如 zh-CN')} /></Form.Item>
          <Form.Item name="timezone" label={t('Time zone', '时区')}><Input placeholder={t('Such as Europe/Paris', '例如 Asia/Shanghai')} /></Form.Item>
        </div>
      </Section>
    </>
  );
}

/** Edits start from `base`, which stays put while the form is open, so that the server can refuse to overwrite someone else's. */
function SettingsForm({ latest }: { latest: Environment }) {
  const t = useText();
  const { path } = useProject();
  const { message } = App.useApp();
  const [form] = Form.useForm<Values>();
  const [base, setBase] = useState(latest);
  const [dirty, setDirty] = useState(false);
  const save = api.useMutation('put', '/projects/{project}/environments/{id}', { meta: { inline: true } });
  useUnsavedGuard(dirty);

  const startFrom = (environment: Environment) => {
    setBase(environment);
    form.setFieldsValue(valuesOf(environment));
    setDirty(false);
    save.reset();
  };
  const submit = (values: Values) => {
    const change = { params: { path: { ...path, id: base.id } }, body: { ...settingsOf({ ...valuesOf(base), ...values }), version: base.version } };
    save.mutate(change, {
      onSuccess(saved) {
        startFrom(saved);
        void message.success(t('Saved', '已保存'));
      },
      onError: () => void queryClient.invalidateQueries(),
    });
  };
  return (
    <Form
      form={form} name="environment" className="sections" layout="vertical" requiredMark={false} scrollToFirstError={{ block: 'center' }}
      disabled={!!useDenied('tester')} initialValues={valuesOf(base)} onValuesChange={() => setDirty(true)} onFinish={submit}
    >
      <Inputs />
      {dirty && (
        <div className="save-bar stack">
          <ErrorAlert error={save.error} />
          <div className="row">
            <span style={{ flex: 1 }}>{t('Unsaved changes', '有未保存的修改')}</span>
            <Button onClick={() => startFrom(latest)}>{t('Discard', '放弃')}</Button>
            <Button type="primary" htmlType="submit" loading={save.isPending}>{t('Save', '保存')}</Button>
          </div>
        </div>
      )}
    </Form>
  );
}

export function EnvironmentPage({ id }: { id: number }) {
  const t = useText();
  const project = useProject();
  const confirm = useConfirm();
  const params = { path: { ...project.path, id } };
  const { data: environment, error, refetch, isFetchedAfterMount } = api.useQuery('get', '/projects/{project}/environments/{id}', { params });
  const remove = api.useMutation('delete', '/projects/{project}/environments/{id}');
  const back = { to: project.to('/settings/environments'), label: t('Environments', '环境') };
  if (remove.isSuccess) return <Navigate to={back.to} replace />;
  if (!environment && error) return error.status < 500 ? <NotFound /> : <ErrorAlert error={error} retry={refetch} />;
  if (!environment || !isFetchedAfterMount) return <Loading />;
  const askToDelete = () => confirm({
    title: t(`Delete “${environment.name}”?`, `删除“${environment.name}”？`), verb: t('Delete', '删除'), action: () => remove.mutateAsync({ params }),
    content: t('Its secrets and test data go with it. Its past runs stay.', '其机密和测试数据将一并删除，历史运行记录会保留。'),
  });
  return (
    <>
      <PageHeader
        title={environment.name} back={back} tags={environment.protected && <ProtectedTag />}
        actions={<RoleButton need="administrator" danger onClick={askToDelete}>{t('Delete environment', '删除环境')}</RoleButton>}
      />
      <div className="environment">
        <SettingsForm latest={environment} />
        <div className="sections"><Secrets id={id} /><TestData id={id} /></div>
      </div>
    </>
  );
}
