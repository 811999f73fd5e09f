import { FileZipOutlined } from '@ant-design/icons';
import { Alert, App, Modal, Spin, Table, Upload } from 'antd';
import { useState } from 'react';
import { api } from '../../api/client';
import type { ImportCounts, Imported } from '../../api/schema.gen';
import { capitalized, ErrorAlert, useProject, useText } from '../../ui';

function Preview({ imported }: { imported: Imported }) {
  const t = useText();
  const rows: (ImportCounts & { kind: string })[] = [
    { kind: t('Cases', '用例'), ...imported.cases },
    { kind: t('Flows and files', '流程与文件'), ...imported.files },
    { kind: t('Requirement documents', '需求文档'), ...imported.documents },
    { kind: t('API contracts', '接口契约'), ...imported.contracts },
  ];
  const count = (title: string, dataIndex: keyof ImportCounts) => ({ title, dataIndex, align: 'right' as const });
  const columns = [
    { title: t('What will be imported', '将导入的内容'), dataIndex: 'kind' },
    count(t('New', '新增'), 'added'), count(t('Changed', '有变化'), 'changed'), count(t('The same', '无变化'), 'unchanged'),
  ];
  const replaced = <div style={{ maxHeight: 120, overflow: 'auto' }}>{imported.replaced.map((path) => <div key={path}><code>{path}</code></div>)}</div>;
  return (
    <>
      <div className="panel"><Table size="middle" rowKey="kind" dataSource={rows} columns={columns} pagination={false} /></div>
      {imported.replaced.length > 0 && <Alert type="warning" showIcon title={t('These files will be replaced', '以下文件将被替换')} description={replaced} />}
      {imported.notes.map((note, i) => <div key={i} className="muted">{capitalized(t(note))}</div>)}
    </>
  );
}

/** Shows what a ZIP file would change before it changes anything. */
export function ImportProject({ onClose }: { onClose: () => void }) {
  const t = useText();
  const { path } = useProject();
  const { message } = App.useApp();
  const [file, setFile] = useState<File>();
  const preview = api.useMutation('post', '/projects/{project}/import', { meta: { inline: true, readOnly: true } });
  const apply = api.useMutation('post', '/projects/{project}/import', {
    meta: { inline: true },
    onSuccess() {
      void message.success(t('Imported', '已导入'));
      onClose();
    },
  });
  const request = (zip: File, previewing: boolean) => ({
    params: { path, query: { preview: previewing } }, headers: { 'Content-Type': 'application/octet-stream' }, body: '', bodySerializer: () => zip,
  });
  const choose = (zip: File) => {
    setFile(zip);
    apply.reset();
    preview.mutate(request(zip, true));
    return false;
  };
  return (
    <Modal
      open title={t('Import a ZIP file', '导入 ZIP 文件')} width={560} okText={t('Import', '导入')} onCancel={onClose} mask={{ closable: false }}
      okButtonProps={{ disabled: !preview.data }} confirmLoading={apply.isPending} onOk={() => file && apply.mutate(request(file, false))}
    >
      <div className="stack" style={{ margin: '16px 0 20px' }}>
        <Upload.Dragger accept=".zip" showUploadList={false} beforeUpload={choose} aria-label={t('ZIP file', 'ZIP 文件')}>
          <FileZipOutlined aria-hidden style={{ marginBottom: 8, color: 'var(--accent)', fontSize: 28 }} />
          <div>{file?.name ?? t('Drop a ZIP file here, or click to choose one', '将 ZIP 文件拖到此处，或点击选择')}</div>
        </Upload.Dragger>
        {preview.isPending && <Spin />}
        {preview.data && <Preview imported={preview.data} />}
        <ErrorAlert error={preview.error ?? apply.error} />
      </div>
    </Modal>
  );
}
