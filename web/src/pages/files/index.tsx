import { FileAddOutlined, FolderOpenOutlined, UploadOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { Button, Form, Input, type TableColumnsType } from 'antd';
import { useState } from 'react';
import { api, apiUrl } from '../../api/client';
import type { File as KeptFile } from '../../api/schema.gen';
import { EmptyState, PagedTable, PageHeader, RoleButton, Time, useConfirm, useFilters, usePaging, useProject, useText } from '../../ui';
import { FilterSelect, NoMatch, oneOf, SearchBox } from '../../ui/filters';
import { FormDialog, useRequired } from '../../ui/forms';
import { canEdit, findFile } from './content';
import { FileEditor } from './FileEditor';
import { UploadDialog } from './UploadDialog';

const kinds = ['flow', 'data', 'schema', 'contract', 'other'] as const;
const sizeOf = (bytes: number) => (bytes < 1024 ? `${bytes} B` : bytes < 2 ** 20 ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`);

export default function FilesPage() {
  const [t, confirm, filters, paging, required, { path }] = [useText(), useConfirm(), useFilters(), usePaging(), useRequired(), useProject()];
  const [dialog, setDialog] = useState<'new' | 'upload'>();
  const [editing, setEditing] = useState<{ name: string; isNew: boolean }>();
  const filter = { search: filters.get('search'), kind: oneOf(filters.get('kind'), kinds) };
  const query = api.useQuery(
    'get', '/projects/{project}/files', { params: { path, query: { ...filter, ...paging.query } } }, { placeholderData: keepPreviousData },
  );
  const remove = api.useMutation('delete', '/projects/{project}/files');
  const ask = (file: KeptFile) => confirm({
    title: t(`Delete ${file.path}?`, `删除 ${file.path}？`), verb: t('Delete', '删除'),
    content: t('Cases that use it will no longer run. This cannot be undone.', '使用它的用例将无法运行。此操作无法撤销。'),
    action: () => remove.mutateAsync({ params: { path, query: { path: file.path, version: file.version } } }),
  });
  const kindText = { flow: t('Flow', '流程'), data: t('Data', '数据'), schema: 'Schema', contract: t('Contract', '契约'), other: t('Other', '其他') };
  const columns: TableColumnsType<KeptFile> = [
    {
      title: t('Path', '路径'),
      render: (_, file) => !canEdit(file) ? <span className="row-title">{file.path}</span> : (
        <Button type="link" style={{ height: 'auto', padding: 0, whiteSpace: 'normal' }} onClick={() => setEditing({ name: file.path, isNew: false })}>
          {file.path}
        </Button>
      ),
    },
    { title: t('Kind', '类型'), width: 110, render: (_, file) => <span className="muted">{kindText[file.kind]}</span> },
    { title: t('Size', '大小'), width: 100, align: 'right', render: (_, file) => sizeOf(file.size) },
    { title: t('Changed', '修改'), width: 220, render: (_, file) => <span className="muted">{file.updated_by}, <Time at={file.updated_at} /></span> },
    {
      width: 180, align: 'right',
      render: (_, file) => (
        <>
          <Button type="link" size="small" href={apiUrl(`/projects/${path.project}/files/content?path=${encodeURIComponent(file.path)}`)}>
            {t('Download', '下载')}
          </Button>
          <RoleButton need="tester" type="link" size="small" danger aria-label={t(`Delete ${file.path}`, `删除 ${file.path}`)} onClick={() => ask(file)}>
            {t('Delete', '删除')}
          </RoleButton>
        </>
      ),
    },
  ];
  const open = async ({ name }: { name: string }) => setEditing({ name: name.trim(), isNew: !(await findFile(path.project, name.trim())) });
  const add = (
    <>
      <RoleButton need="tester" icon={<UploadOutlined />} onClick={() => setDialog('upload')}>{t('Upload file', '上传文件')}</RoleButton>
      <RoleButton need="tester" type="primary" icon={<FileAddOutlined />} onClick={() => setDialog('new')}>{t('New file', '新建文件')}</RoleButton>
    </>
  );
  const filtered = !!(filter.search || filter.kind);
  const none = (
    <EmptyState
      icon={<FolderOpenOutlined />} title={t('No files yet', '还没有文件')} actions={add}
      description={t('Write a flow to share steps such as signing in, or upload a CSV file to run a case for each row.', '把登录等公共步骤写成流程，或上传 CSV 让用例按行运行。')}
    />
  );
  return (
    <>
      <PageHeader
        title={t('Flows and files', '流程与文件')}
        description={t('Flows, data, schemas and uploads that cases name by path.', '用例按路径引用的流程、数据、Schema 和待上传文件。')}
        actions={(filtered || !!query.data?.total) && add}
      />
      <div className="toolbar row">
        <SearchBox label={t('Search files', '搜索文件')} />
        <FilterSelect name="kind" label={t('Kind', '类型')} options={kinds.map((kind) => [kind, kindText[kind]])} />
      </div>
      <PagedTable<KeptFile> query={query} paging={paging} columns={columns} empty={filtered ? <NoMatch filter={filter} /> : none} />
      {dialog === 'new' && (
        <FormDialog title={t('New file', '新建文件')} verb={t('Create', '创建')} submit={open} onClose={() => setDialog(undefined)}>
          <Form.Item name="name" label={t('Path', '路径')} rules={[required]} extra={t("A flow's name ends in .flow.yaml.", '流程文件以 .flow.yaml 结尾。')}>
            <Input autoFocus placeholder="flows/sign-in.flow.yaml" />
          </Form.Item>
        </FormDialog>
      )}
      {dialog === 'upload' && <UploadDialog onClose={() => setDialog(undefined)} />}
      {editing && <FileEditor {...editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
