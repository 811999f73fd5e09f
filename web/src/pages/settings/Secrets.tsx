import { DeleteOutlined, EditOutlined, PlusOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { Form, Input } from 'antd';
import { useState } from 'react';
import { api } from '../../api/client';
import { PagedTable, RoleButton, Section, Time, useConfirm, usePaging, useProject, useText } from '../../ui';
import { FormDialog, useRequired } from '../../ui/forms';
import type { Pair } from './environmentValues';

function SecretDialog({ id, name, onClose }: { id: number; name: string; onClose: () => void }) {
  const t = useText();
  const required = useRequired();
  const { path } = useProject();
  const put = api.useMutation('put', '/projects/{project}/environments/{id}/secrets/{name}', { meta: { inline: true }, gcTime: 0 });
  const word = { pattern: /^\w+$/, message: t('Use letters, digits and _.', '只能使用字母、数字和下划线。') };
  return (
    <FormDialog<Pair>
      title={name ? t('Replace secret', '更换机密') : t('Add secret', '添加机密')} verb={t('Save', '保存')} initial={{ name }} onClose={onClose}
      submit={(secret) => put.mutateAsync({ params: { path: { ...path, id, name: secret.name } }, body: { value: secret.value } })}
    >
      <Form.Item name="name" label={t('Name', '名称')} rules={[required, word]} extra={!name && t('One of the same name is replaced.', '同名机密将被替换。')}>
        <Input autoFocus={!name} disabled={!!name} autoComplete="off" placeholder="PASSWORD" />
      </Form.Item>
      <Form.Item name="value" label={t('Value', '值')} rules={[required]} extra={t('Nobody can read it back, not even you.', '保存后任何人都无法查看，包括你自己。')}>
        <Input.Password autoFocus={!!name} autoComplete="new-password" />
      </Form.Item>
    </FormDialog>
  );
}

export function Secrets({ id }: { id: number }) {
  const t = useText();
  const path = { ...useProject().path, id };
  const paging = usePaging(10, 'secrets');
  const confirm = useConfirm();
  const [editing, setEditing] = useState<string>();
  const secrets = api.useQuery(
    'get', '/projects/{project}/environments/{id}/secrets', { params: { path, query: paging.query } }, { placeholderData: keepPreviousData },
  );
  const remove = api.useMutation('delete', '/projects/{project}/environments/{id}/secrets/{name}');
  const askToDelete = (name: string) => confirm({
    title: t(`Delete ${name}?`, `删除 ${name}？`), content: t('Cases that need it will be blocked.', '需要它的用例将被阻塞。'),
    verb: t('Delete', '删除'), action: () => remove.mutateAsync({ params: { path: { ...path, name } } }),
  });
  const button = { need: 'administrator', type: 'text', size: 'small' } as const;
  const actions = (name: string) => (
    <span className="nowrap">
      <RoleButton {...button} icon={<EditOutlined />} aria-label={t(`Replace ${name}`, `更换 ${name}`)} onClick={() => setEditing(name)} />
      <RoleButton {...button} icon={<DeleteOutlined />} aria-label={t(`Delete ${name}`, `删除 ${name}`)} onClick={() => askToDelete(name)} />
    </span>
  );
  return (
    <Section
      title={t('Secrets', '机密')} description={t('A case reads one as {{secret:NAME}}.', '在用例中以 {{secret:NAME}} 引用。')}
      actions={<RoleButton need="administrator" icon={<PlusOutlined />} onClick={() => setEditing('')}>{t('Add secret', '添加机密')}</RoleButton>}
    >
      <PagedTable
        query={secrets} paging={paging} rowKey="name" tableLayout="fixed"
        empty={<div className="nothing">{t('Keep passwords and keys here. They are stored encrypted.', '密码和密钥请保存在这里，它们会被加密存储。')}</div>}
        columns={[
          { title: t('Name', '名称'), render: (_, { name }) => <code>{name}</code> },
          {
            title: t('Last set', '最近设置'), render: (_, secret) => <span className="muted"><Time at={secret.updated_at} /> · {secret.updated_by}</span>,
          },
          { width: 80, render: (_, { name }) => actions(name) },
        ]}
      />
      {editing !== undefined && <SecretDialog id={id} name={editing} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}
