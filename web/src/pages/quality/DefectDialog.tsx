import { BugOutlined, ExportOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { Form, Input, Radio, Select, type ButtonProps, type SelectProps } from 'antd';
import { useState } from 'react';
import { Link } from 'react-router';
import { api } from '../../api/client';
import type { Defect, DefectFields } from '../../api/schema.gen';
import { LookTag, RoleButton, useProject, useText } from '../../ui';
import { FormDialog, useRequired } from '../../ui/forms';
import { choicesOf, defectLooks } from './tags';

export function CaseName({ id }: { id: number }) {
  const { data } = api.useQuery('get', '/projects/{project}/cases/{id}', { params: { path: { ...useProject().path, id } } }, { staleTime: 60_000 });
  return data?.name ?? `#${id}`;
}

function CasePicker(select: SelectProps) {
  const [search, onSearch] = useState('');
  const found = api.useQuery('get', '/projects/{project}/cases', { params: { path: useProject().path, query: { search, limit: 30 } } }, {
    placeholderData: keepPreviousData,
  });
  return (
    <Select
      {...select} mode="multiple" maxTagCount={5} showSearch={{ filterOption: false, onSearch }} onOpenChange={() => onSearch('')}
      options={found.data?.items.map(({ id, name }) => ({ value: id, label: name }))}
      labelRender={({ value, label }) => (label && label !== value ? label : <CaseName id={Number(value)} />)}
    />
  );
}

/** Picks among the codes of approved criteria, and with `requirements` those of their requirements too. */
export function CodePicker({ requirements, ...select }: SelectProps & { requirements?: boolean }) {
  const [search, onSearch] = useState('');
  const [open, setOpen] = useState(false);
  const found = api.useQuery('get', '/projects/{project}/quality/coverage', { params: { path: useProject().path, query: { search, limit: 20 } } }, {
    enabled: open, placeholderData: keepPreviousData,
  });
  const options = found.data?.items.flatMap(({ code, title, criteria }) => [...(requirements ? [{ code, text: title }] : []), ...criteria]);
  return (
    <Select
      {...select} mode="multiple" maxTagCount={8} showSearch={{ filterOption: false, onSearch }} optionLabelProp="value" loading={found.isFetching}
      options={options?.map(({ code, text }) => ({ value: code, label: `${code}  ${text}` }))}
      onOpenChange={(now) => { setOpen(now); onSearch(''); }}
    />
  );
}

interface Props {
  /** The one to change. Without it, a new one is recorded. */
  defect?: Defect;
  /** What a new one starts with: from a failure, its title, group, run_id, instance, cases and criteria. */
  from?: Partial<DefectFields>;
  onClose: () => void;
}

/** Records or changes a defect. Render it only while it is open. */
export function DefectDialog({ defect, from, onClose }: Props) {
  const [t, required, { path }] = [useText(), useRequired(), useProject()];
  const [seen] = useState(defect); // the list under the dialog may be fetched again
  const add = api.useMutation('post', '/projects/{project}/defects', { meta: { inline: true } });
  const save = api.useMutation('put', '/projects/{project}/defects/{id}', { meta: { inline: true } });
  const [initial] = useState(seen ?? { status: 'open' as const, ...from, title: [...(from?.title ?? '')].slice(0, 300).join('') });
  function submit(values: DefectFields) {
    const body = { group: initial.group, run_id: initial.run_id, instance: initial.instance, ...values };
    if (!seen) return add.mutateAsync({ params: { path }, body });
    return save.mutateAsync({ params: { path: { ...path, id: seen.id } }, body: { ...body, version: seen.version } });
  }
  return (
    <FormDialog<DefectFields>
      title={seen ? t(`Defect #${seen.id}`, `缺陷 #${seen.id}`) : t('Record a defect', '登记缺陷')} verb={t('Save defect', '保存缺陷')}
      initial={initial} submit={submit} onClose={onClose}
    >
      <Form.Item name="title" label={t('Title', '标题')} rules={[{ ...required, whitespace: true }]}><Input autoFocus maxLength={300} /></Form.Item>
      <Form.Item name="status" label={t('Status', '状态')} extra={t('A defect never changes the gate; only a pass does.', '缺陷状态不影响门禁，只有用例通过才会改变门禁。')}>
        <Radio.Group options={choicesOf(t, defectLooks).map(([value, label]) => ({ value, label }))} />
      </Form.Item>
      <Form.Item name="url" label={t('Link in your tracker', '缺陷跟踪链接')}><Input placeholder="https://" maxLength={2000} /></Form.Item>
      <Form.Item name="cases" label={t('Cases', '用例')}><CasePicker /></Form.Item>
      <Form.Item name="criteria" label={t('Criteria', '验收标准')}><CodePicker /></Form.Item>
      <Form.Item name="note" label={t('Note', '备注')}><Input.TextArea autoSize={{ minRows: 2, maxRows: 6 }} maxLength={10000} /></Form.Item>
    </FormDialog>
  );
}

/** Opens the dialog. */
export function DefectButton(
  { defect, from, children, ...button }: Omit<Props, 'onClose'> & Pick<ButtonProps, 'type' | 'size' | 'children' | 'aria-label'>,
) {
  const t = useText();
  const [open, setOpen] = useState(false);
  return (
    <>
      <RoleButton need="tester" icon={!defect && <BugOutlined />} onClick={() => setOpen(true)} {...button}>
        {children ?? (defect ? t('Edit', '编辑') : t('Record a defect', '登记缺陷'))}
      </RoleButton>
      {open && <DefectDialog defect={defect} from={from} onClose={() => setOpen(false)} />}
    </>
  );
}

export function TrackerLink({ url }: { url: string | undefined }) {
  const label = useText()('Open in the tracker', '在缺陷跟踪系统中打开');
  return url && <a href={url} target="_blank" rel="noreferrer" aria-label={label} title={url}><ExportOutlined aria-hidden /></a>;
}

/** A defect in one line, which leads to it and to the tracker. */
export function DefectLink({ defect, search = '' }: { defect: Defect; search?: string }) {
  const query = new URLSearchParams(search);
  query.set('search', [...defect.title].slice(0, 200).join(''));
  return (
    <span style={{ overflowWrap: 'anywhere' }}>
      <LookTag look={defectLooks[defect.status]} />{' '}
      <Link to={useProject().to(`/quality-cockpit/defects?${query}`)}>#{defect.id} {defect.title}</Link> <TrackerLink url={defect.url} />
    </span>
  );
}
