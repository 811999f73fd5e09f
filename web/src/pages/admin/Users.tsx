import { MoreOutlined, PlusOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { App, Button, Checkbox, Dropdown, Form, Input, Tag } from 'antd';
import { useState } from 'react';
import { api } from '../../api/client';
import type { NewPassword, NewUser, Standing, User } from '../../api/schema.gen';
import { Initial } from '../../frame/Brand';
import { PagedTable, Time, useConfirm, useFilters, usePaging, useText } from '../../ui';
import { NoMatch, SearchBox } from '../../ui/filters';
import { FormDialog, NewPasswordFields, useRequired } from '../../ui/forms';

function NewUserDialog({ onClose }: { onClose: () => void }) {
  const t = useText();
  const required = useRequired();
  const add = api.useMutation('post', '/users', { meta: { inline: true } });
  return (
    <FormDialog<NewUser>
      title={t('New user', '新建用户')} verb={t('Create', '创建')} onClose={onClose}
      submit={({ name, password, administrator }) => add.mutateAsync({ body: { name, password, administrator } })}
    >
      <Form.Item name="name" label={t('User name', '用户名')} rules={[required]}><Input autoFocus autoComplete="off" maxLength={100} /></Form.Item>
      <NewPasswordFields label={t('Password', '密码')} />
      <Form.Item name="administrator" valuePropName="checked" extra={t('Others see only the projects that they are members of.', '其他用户只能看到自己加入的项目。')}>
        <Checkbox>{t('Administrator of the server and every project', '服务器及所有项目的管理员')}</Checkbox>
      </Form.Item>
    </FormDialog>
  );
}

function UserMenu({ user }: { user: User }) {
  const t = useText();
  const confirm = useConfirm();
  const { message } = App.useApp();
  const [resetting, setResetting] = useState(false);
  const update = api.useMutation('put', '/users/{user}');
  const reset = api.useMutation('put', '/users/{user}/password', {
    meta: { inline: true }, onSuccess: () => void message.success(t('The password is changed', '密码已修改')),
  });
  const { name, administrator, disabled } = user;
  const params = { path: { user: user.id } };
  const change = (label: string, content: string, standing: Partial<Standing>) => ({
    key: label, label, danger: standing.disabled,
    onClick: () => confirm({
      title: t(`${label}: ${name}?`, `${label}：${name}？`), content, verb: label,
      action: () => update.mutateAsync({ params, body: { administrator, disabled, ...standing } }),
    }),
  });
  const items = [
    { key: 'password', label: t('Reset password', '重置密码'), onClick: () => setResetting(true) },
    administrator
      ? change(t('Make an ordinary user', '设为普通用户'), t('They keep their roles as a member.', '其在各项目中的成员角色不变。'), { administrator: false })
      : change(t('Make administrator', '设为管理员'), t('They will manage all users and projects.', '其将可以管理所有用户和项目。'), { administrator: true }),
    disabled
      ? change(t('Enable', '启用'), t('They can sign in again.', '该用户将可以重新登录。'), { disabled: false })
      : change(t('Disable', '停用'), t('They cannot sign in, and their tokens stop working.', '该用户将无法登录，其令牌也将失效。'), { disabled: true }),
  ];
  return (
    <>
      <Dropdown trigger={['click']} menu={{ items }}>
        <Button type="text" size="small" icon={<MoreOutlined aria-hidden />} aria-label={t(`Manage ${name}`, `管理 ${name}`)} />
      </Dropdown>
      {resetting && (
        <FormDialog<NewPassword>
          title={t(`Reset the password of ${name}`, `重置 ${name} 的密码`)} verb={t('Save', '保存')} onClose={() => setResetting(false)}
          submit={({ password }) => reset.mutateAsync({ params, body: { password } })}
        >
          <NewPasswordFields label={t('New password', '新密码')} />
        </FormDialog>
      )}
    </>
  );
}

export function Users() {
  const t = useText();
  const filters = useFilters();
  const paging = usePaging();
  const [adding, setAdding] = useState(false);
  const q = filters.get('search');
  const users = api.useQuery('get', '/users', { params: { query: { ...paging.query, q } } }, { placeholderData: keepPreviousData });
  return (
    <div className="stack">
      <div className="row" style={{ justifyContent: 'space-between' }}>
        <SearchBox label={t('Search users', '搜索用户')} />
        <Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={() => setAdding(true)}>{t('New user', '新建用户')}</Button>
      </div>
      <PagedTable
        query={users} paging={paging} empty={<NoMatch filter={{ search: q }} />}
        columns={[
          { title: t('User', '用户'), render: (_, { name }) => <span className="row"><Initial name={name} round />{name}</span> },
          { title: t('Kind', '类型'), render: (_, user) => (user.administrator ? t('Administrator', '管理员') : t('Ordinary user', '普通用户')) },
          { title: t('State', '状态'), render: (_, user) => (user.disabled ? <Tag>{t('Disabled', '已停用')}</Tag> : t('Active', '正常')) },
          { title: t('Created', '创建时间'), render: (_, user) => <Time at={user.created_at} /> },
          { width: 56, render: (_, user) => <UserMenu user={user} /> },
        ]}
      />
      {adding && <NewUserDialog onClose={() => setAdding(false)} />}
    </div>
  );
}
