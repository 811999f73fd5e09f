import { DeleteOutlined, EditOutlined, PlusOutlined, PushpinOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { Form, Input } from 'antd';
import { useState } from 'react';
import { api } from '../../api/client';
import type { TestValue } from '../../api/schema.gen';
import { PagedTable, RoleButton, Section, Time, useConfirm, usePaging, useProject, useText } from '../../ui';
import { FormDialog, useRequired } from '../../ui/forms';
import type { Pair } from './environmentValues';

function ValueDialog({ id, initial, onClose }: { id: number; initial: Pair; onClose: () => void }) {
  const t = useText();
  const required = useRequired();
  const { path } = useProject();
  const put = api.useMutation('put', '/projects/{project}/environments/{id}/data/{name}', { meta: { inline: true } });
  return (
    <FormDialog<Pair>
      title={t('Set a value', '设置测试数据')} verb={t('Save', '保存')} initial={initial} onClose={onClose}
      submit={({ name, value }) => put.mutateAsync({ params: { path: { ...path, id, name } }, body: { value } })}
    >
      <Form.Item name="name" label={t('Name', '名称')} rules={[required]}>
        <Input autoFocus={!initial.name} disabled={!!initial.name} autoComplete="off" placeholder="product_id" />
      </Form.Item>
      <Form.Item name="value" label={t('Value', '值')} extra={t('Every member can read it.', '所有成员都能看到。')}>
        <Input.TextArea autoSize autoFocus={!!initial.name} />
      </Form.Item>
    </FormDialog>
  );
}

function Source({ entry }: { entry: TestValue }) {
  const t = useText();
  return (
    <span className="muted" title={entry.learned_from}>
      {entry.learned_from ? t('Learned', '自动获取') : t('Set by hand', '手动设置')}
      {entry.expires_at && <div style={{ fontSize: 12 }}>{t('expires ', '到期：')}<Time at={entry.expires_at} /></div>}
    </span>
  );
}

export function TestData({ id }: { id: number }) {
  const t = useText();
  const path = { ...useProject().path, id };
  const paging = usePaging(10, 'data');
  const confirm = useConfirm();
  const [editing, setEditing] = useState<Pair>();
  const data = api.useQuery(
    'get', '/projects/{project}/environments/{id}/data', { params: { path, query: paging.query } }, { placeholderData: keepPreviousData },
  );
  const keep = api.useMutation('post', '/projects/{project}/environments/{id}/data/{name}/keep');
  const forget = api.useMutation('delete', '/projects/{project}/environments/{id}/data/{name}');
  const button = { need: 'tester', type: 'text', size: 'small' } as const;
  const actions = ({ name, value, expires_at }: TestValue) => {
    const named = { params: { path: { ...path, name } } };
    const kept = t(`Keep ${name}`, `长期保留 ${name}`);
    const askToForget = () => confirm({
      title: t(`Forget ${name}?`, `清除 ${name}？`), verb: t('Forget', '清除'), action: () => forget.mutateAsync(named),
    });
    return (
      <span className="nowrap">
        {expires_at && <RoleButton {...button} icon={<PushpinOutlined />} aria-label={kept} title={kept} onClick={() => keep.mutate(named)} />}
        <RoleButton {...button} icon={<EditOutlined />} aria-label={t(`Edit ${name}`, `编辑 ${name}`)} onClick={() => setEditing({ name, value })} />
        <RoleButton {...button} icon={<DeleteOutlined />} aria-label={t(`Forget ${name}`, `清除 ${name}`)} onClick={askToForget} />
      </span>
    );
  };
  return (
    <Section
      title={t('Test data', '测试数据')} description={t('A case reads one as {{var:NAME}}.', '在用例中以 {{var:NAME}} 引用。')}
      actions={(
        <RoleButton need="tester" icon={<PlusOutlined />} onClick={() => setEditing({ name: '', value: '' })}>{t('Add value', '添加数据')}</RoleButton>
      )}
    >
      <PagedTable
        query={data} paging={paging} rowKey={(entry) => `${entry.name} ${entry.learned_from}`} tableLayout="fixed"
        empty={(
          <div className="nothing">
            {t('IDs that runs learn from your API appear here, beside the values that you set.', '运行时从接口获取的 ID 和你设置的值会显示在这里。')}
          </div>
        )}
        columns={[
          { title: t('Name', '名称'), render: (_, { name }) => <code>{name}</code> },
          { title: t('Value', '值'), ellipsis: true, render: (_, { value }) => <code title={value}>{value}</code> },
          { title: t('Source', '来源'), width: 140, render: (_, entry) => <Source entry={entry} /> },
          { width: 104, align: 'right', render: (_, entry) => actions(entry) },
        ]}
      />
      {editing && <ValueDialog id={id} initial={editing} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}
