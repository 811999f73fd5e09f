import { KeyOutlined, PlusOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { Alert, Button, Form, Input, Modal, Select, Typography } from 'antd';
import { useState } from 'react';
import { api } from '../../api/client';
import type { MintedToken, NewToken, Project, Token } from '../../api/schema.gen';
import { EmptyState, PagedTable, roles, roleText, Section, Time, useConfirm, usePaging, useText } from '../../ui';
import { FormDialog, useRequired } from '../../ui/forms';
import { runCommand } from './command';

function NewTokenDialog({ projects, onMade, onClose }: { projects: Project[]; onMade: (token: MintedToken) => void; onClose: () => void }) {
  const t = useText();
  const required = useRequired();
  const add = api.useMutation('post', '/tokens', { meta: { inline: true }, gcTime: 0, onSuccess: onMade });
  const spans = [30, 90, 365].map((days) => ({ value: days, label: t(`In ${days} days`, `${days} 天后`) }));
  return (
    <FormDialog<NewToken>
      title={t('New token', '新建令牌')} verb={t('Create', '创建')} initial={{ days: 90 }} submit={(body) => add.mutateAsync({ body })} onClose={onClose}
    >
      <Form.Item name="name" label={t('Name', '名称')} rules={[required]}>
        <Input autoFocus autoComplete="off" maxLength={100} placeholder={t('What will use it, such as CI', '用途，例如 CI')} />
      </Form.Item>
      <Form.Item name="project_id" label={t('Project', '项目')}>
        <Select
          allowClear showSearch={{ optionFilterProp: 'label' }} placeholder={t('All of yours', '我的全部项目')}
          options={projects.map(({ id, name }) => ({ value: id, label: name }))}
        />
      </Form.Item>
      <div className="fields">
        <Form.Item name="role" label={t('Highest role', '最高角色')}>
          <Select
            allowClear placeholder={t('The same as yours', '与我相同')} options={roles.map((role) => ({ value: role, label: t(roleText[role]) }))}
          />
        </Form.Item>
        <Form.Item name="days" label={t('Expires', '到期时间')}><Select options={[...spans, { value: 0, label: t('Never', '永不过期') }]} /></Form.Item>
      </div>
    </FormDialog>
  );
}

function Copyable({ label, text }: { label: string; text: string }) {
  return (
    <div role="group" aria-label={label}>
      <div style={{ marginBottom: 4 }}>{label}</div>
      <div className="copyable"><code>{text}</code><Typography.Text copyable={{ text }} /></div>
    </div>
  );
}

function Minted({ secret, project, onClose }: { secret: string; project: string; onClose: () => void }) {
  const t = useText();
  const done = <Button type="primary" onClick={onClose}>{t('Done', '完成')}</Button>;
  return (
    <Modal open title={t('Your new token', '新令牌')} width={600} closable={false} mask={{ closable: false }} keyboard={false} footer={done}>
      <div className="stack" style={{ margin: '16px 0 20px' }}>
        <Alert type="warning" showIcon title={t('Copy it now. It is not shown again.', '请立即复制，之后将无法再次查看。')} />
        <Copyable label={t('Token', '令牌')} text={secret} />
        <Copyable label={t('Run a folder’s cases on this server', '在此服务器上运行当前目录的用例')} text={runCommand(location.origin, secret, project)} />
      </div>
    </Modal>
  );
}

export function Tokens() {
  const t = useText();
  const paging = usePaging();
  const confirm = useConfirm();
  const [adding, setAdding] = useState(false);
  const [minted, setMinted] = useState<MintedToken>();
  const tokens = api.useQuery('get', '/tokens', { params: { query: paging.query } }, { placeholderData: keepPreviousData });
  const projects = api.useQuery('get', '/projects', { params: { query: { limit: 500 } } }).data?.items ?? [];
  const revoke = api.useMutation('delete', '/tokens/{id}');
  const projectName = (id?: number) => projects.find((project) => project.id === id)?.name;
  const askToRevoke = ({ id, name }: Token) => confirm({
    title: t(`Revoke “${name}”?`, `吊销“${name}”？`), content: t('Whatever uses it stops working at once.', '使用该令牌的程序将立即无法访问。'),
    verb: t('Revoke', '吊销'), action: () => revoke.mutateAsync({ params: { path: { id } } }),
  });
  return (
    <Section
      title={t('API tokens', 'API 令牌')}
      description={t('For the command line, CI and scripts. A token acts in your name.', '供命令行、CI 和脚本使用，令牌以你的名义执行操作。')}
      actions={<Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={() => setAdding(true)}>{t('New token', '新建令牌')}</Button>}
    >
      <PagedTable
        query={tokens} paging={paging}
        empty={(
          <EmptyState
            icon={<KeyOutlined />} title={t('No tokens', '还没有令牌')} description={t('Make one to start runs from CI.', '创建令牌后即可从 CI 发起运行。')}
          />
        )}
        columns={[
          { title: t('Name', '名称'), dataIndex: 'name' },
          { title: t('Project', '项目'), render: (_, { project_id: id }) => (id ? (projectName(id) ?? `#${id}`) : t('All of yours', '我的全部项目')) },
          { title: t('Highest role', '最高角色'), render: (_, { role }) => (role ? t(roleText[role]) : t('The same as yours', '与我相同')) },
          { title: t('Created', '创建时间'), render: (_, token) => <Time at={token.created_at} /> },
          { title: t('Expires', '到期时间'), render: (_, token) => (token.expires_at ? <Time at={token.expires_at} /> : t('Never', '永不过期')) },
          {
            align: 'right',
            render: (_, token) => <Button type="text" size="small" danger onClick={() => askToRevoke(token)}>{t('Revoke', '吊销')}</Button>,
          },
        ]}
      />
      {adding && <NewTokenDialog projects={projects} onMade={setMinted} onClose={() => setAdding(false)} />}
      {minted && (
        <Minted secret={minted.secret} project={projectName(minted.project_id) ?? projects[0]?.name ?? 'NAME'} onClose={() => setMinted(undefined)} />
      )}
    </Section>
  );
}
