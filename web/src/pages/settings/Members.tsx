import { PlusOutlined, TeamOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { AutoComplete, Form, Radio, Select, Tooltip } from 'antd';
import { useState } from 'react';
import { api } from '../../api/client';
import type { Member, Membership } from '../../api/schema.gen';
import { Initial } from '../../frame/Brand';
import { useUser } from '../../frame/session';
import {
  EmptyState, PagedTable, RoleButton, roles, roleText, Section, useConfirm, useDenied, usePaging, useProject, useText, type Role, type Words,
} from '../../ui';
import { FormDialog, useRequired } from '../../ui/forms';

const rights: Record<Role, Words> = {
  viewer: { en: 'Reads requirements, cases and runs', zh: '查看需求、用例和运行记录' },
  tester: { en: 'Also edits, approves, runs and gives verdicts', zh: '还可编辑、批准、运行和人工判定' },
  administrator: { en: 'Also manages members, secrets and origins', zh: '还可管理成员、机密和允许的源' },
};

function AddMember({ onClose }: { onClose: () => void }) {
  const t = useText();
  const required = useRequired();
  const { path } = useProject();
  const [q, setQ] = useState('');
  const known = api.useQuery('get', '/users', { params: { query: { q, limit: 8 } } }, { enabled: useUser().administrator && q !== '' });
  const put = api.useMutation('put', '/projects/{project}/members', { meta: { inline: true } });
  return (
    <FormDialog<Membership>
      title={t('Add member', '添加成员')} verb={t('Add', '添加')} initial={{ role: 'tester' }} onClose={onClose}
      submit={(body) => put.mutateAsync({ params: { path }, body })}
    >
      <Form.Item name="name" label={t('User name', '用户名')} rules={[required]} extra={t('Accounts are made under Administration.', '账号在“系统管理”中创建。')}>
        <AutoComplete autoFocus onChange={setQ} options={known.data?.items.filter(({ name }) => name !== q).map(({ name }) => ({ value: name }))} />
      </Form.Item>
      <Form.Item name="role" label={t('Role', '角色')}>
        <Radio.Group
          vertical options={roles.map((role) => ({ value: role, label: <>{t(roleText[role])}<div className="muted">{t(rights[role])}</div></> }))}
        />
      </Form.Item>
    </FormDialog>
  );
}

export function Members() {
  const t = useText();
  const { path } = useProject();
  const me = useUser();
  const paging = usePaging();
  const confirm = useConfirm();
  const denied = useDenied('administrator');
  const [adding, setAdding] = useState(false);
  const members = api.useQuery(
    'get', '/projects/{project}/members', { params: { path, query: paging.query } }, { placeholderData: keepPreviousData },
  );
  const put = api.useMutation('put', '/projects/{project}/members');
  const remove = api.useMutation('delete', '/projects/{project}/members/{user}');

  const changeRole = ({ user_id, name }: Member, role: Role) => {
    const change = { params: { path }, body: { name, role } };
    if (user_id !== me.id || me.administrator) return put.mutate(change);
    confirm({
      title: t('Lower your own role?', '降低自己的角色？'), content: t('Only another administrator can raise it again.', '之后只有其他管理员才能恢复。'),
      verb: t('Lower it', '降低'), action: () => put.mutateAsync(change),
    });
  };
  const askToRemove = ({ user_id: user, name }: Member) => confirm({
    title: t(`Remove ${name} from this project?`, `将 ${name} 移出此项目？`), content: t('What they made stays.', '其创建的内容会保留。'),
    verb: t('Remove', '移除'), action: () => remove.mutateAsync({ params: { path: { ...path, user } } }),
  });
  const roleOf = (member: Member) => (
    <Tooltip title={denied}>
      <Select<Role>
        aria-label={t(`Role of ${member.name}`, `${member.name} 的角色`)} value={member.role} disabled={!!denied} style={{ width: 160 }}
        options={roles.map((role) => ({ value: role, label: t(roleText[role]) }))} onChange={(role) => changeRole(member, role)}
      />
    </Tooltip>
  );
  const removal = (member: Member) => (
    <RoleButton need="administrator" type="text" size="small" danger onClick={() => askToRemove(member)}>{t('Remove', '移除')}</RoleButton>
  );
  const advice = t('Add the people who write, run or read this project’s tests.', '添加需要编写、运行或查看此项目测试的人。');
  return (
    <div className="sections">
      <Section
        title={t('Members', '成员')} description={t('The server’s administrators manage every project without being members.', '服务器管理员无需加入即可管理所有项目。')}
        actions={(
          <RoleButton need="administrator" type="primary" icon={<PlusOutlined />} onClick={() => setAdding(true)}>
            {t('Add member', '添加成员')}
          </RoleButton>
        )}
      >
        <PagedTable
          query={members} paging={paging} rowKey="user_id"
          empty={<EmptyState icon={<TeamOutlined />} title={t('No members yet', '还没有成员')} description={advice} />}
          columns={[
            { title: t('User', '用户'), render: (_, { name }) => <span className="row"><Initial name={name} round />{name}</span> },
            { title: t('Role', '角色'), width: 190, render: (_, member) => roleOf(member) },
            { title: t('Rights', '权限'), render: (_, { role }) => <span className="muted">{t(rights[role])}</span> },
            { align: 'right', render: (_, member) => removal(member) },
          ]}
        />
      </Section>
      {adding && <AddMember onClose={() => setAdding(false)} />}
    </div>
  );
}
