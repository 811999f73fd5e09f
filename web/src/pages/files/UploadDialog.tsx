import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, Button, Input, Modal, Upload } from 'antd';
import { useId, useState } from 'react';
import { ErrorAlert, useProject, useText } from '../../ui';
import { useSettled } from '../cases/editor/hooks';
import { findFile, putFile } from './content';

export function UploadDialog({ onClose }: { onClose: () => void }) {
  const [t, field, { id }] = [useText(), useId(), useProject()];
  const [file, setFile] = useState<File>();
  const [typed, setTyped] = useState('cases/'); // beside the cases that are written here
  const path = useSettled(typed.trim(), 150);
  const there = useQuery({ queryKey: ['file', id, path], queryFn: async () => (await findFile(id, path)) ?? null, enabled: !!file && !!path, gcTime: 0 });
  const upload = useMutation({ mutationFn: (content: File) => putFile(id, path, there.data?.version ?? 0, content), meta: { inline: true }, onSuccess: onClose });
  const choose = (chosen: File) => {
    setFile(chosen);
    setTyped(typed.slice(0, typed.lastIndexOf('/') + 1) + chosen.name);
    return false;
  };
  return (
    <Modal
      open title={t('Upload file', '上传文件')} onCancel={onClose} onOk={() => file && upload.mutate(file)} confirmLoading={upload.isPending}
      okText={there.data ? t('Replace', '替换') : t('Upload', '上传')}
      okButtonProps={{ danger: !!there.data, disabled: !file || !there.isSuccess || path !== typed.trim() }}
    >
      <div className="stack dialog-body">
        <Upload.Dragger showUploadList={false} beforeUpload={choose} aria-label={t('File', '文件')}>
          <Button type="link" tabIndex={-1}>{file?.name ?? t('Choose a file, or drop it here', '选择文件，或拖到这里')}</Button>
        </Upload.Dragger>
        <div className="field">
          <label htmlFor={field}>{t('Path', '路径')}</label>
          <Input id={field} value={typed} placeholder="cases/users.csv" onChange={(event) => setTyped(event.target.value)} />
          <div className="muted">{t('A case finds data files and uploads from its own folder.', '用例从自己所在的文件夹查找数据文件和待上传文件。')}</div>
        </div>
        {there.data && <Alert type="warning" showIcon title={t('A file has this path. This becomes its next version.', '该路径已有文件，上传的内容将成为它的新版本。')} />}
        <ErrorAlert error={upload.error ?? there.error} />
      </div>
    </Modal>
  );
}
