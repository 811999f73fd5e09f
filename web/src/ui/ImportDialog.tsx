import { useMutation } from '@tanstack/react-query';
import { Button, Modal } from 'antd';
import { useState, type ReactNode } from 'react';
import { useConfirm } from './confirm';
import { bodyOf, EncodingField, fileOf, SourcePicker, type Source } from './importing';
import { ErrorAlert } from './states';
import { useText } from './text';

export type Upload = ReturnType<typeof bodyOf> & { query: { name: string; encoding?: string; preview: boolean } };

interface Props<Outcome> {
  title: string;
  /** The name that pasted text gets. */
  name: string;
  picker: { accept: string; formats: string; example: string };
  /** Whether what would change is shown first. */
  previews: boolean;
  /** Reads the present version, for the user to edit. */
  current?: () => Promise<ArrayBuffer>;
  send: (upload: Upload) => Promise<Outcome>;
  preview: (outcome: Outcome) => ReactNode;
  onDone: (outcome: Outcome) => void;
  onClose: () => void;
}

export function ImportDialog<Outcome>({ title, name, picker, previews, current, send, preview, onDone, onClose }: Props<Outcome>) {
  const [t, confirm] = [useText(), useConfirm()];
  const [source, setSource] = useState<Source>({ way: 'upload', name, text: '' });
  const [encoding, setEncoding] = useState('utf-8');
  const file = fileOf(source);
  const encoded = source.way === 'upload' && /\.(md|markdown|txt|csv|tsv|ya?ml|json)$/i.test(file?.name ?? '');
  const upload = (content: File, dry: boolean) =>
    send({ ...bodyOf(content), query: { name: content.name, encoding: encoded && encoding !== 'utf-8' ? encoding : undefined, preview: dry } });
  const trial = useMutation({ mutationFn: (content: File) => upload(content, true), meta: { inline: true, readOnly: true } });
  const apply = useMutation({ mutationFn: (content: File) => upload(content, false), meta: { inline: true }, onSuccess: onDone });
  const present = useMutation({
    meta: { inline: true, readOnly: true },
    mutationFn: async (read: () => Promise<ArrayBuffer>) => {
      const text = new TextDecoder().decode(await read());
      if (text.includes('\uFFFD')) throw new Error(t('This is not UTF-8 text. Download it, edit it and upload it again.', '这不是 UTF-8 文本，请下载编辑后重新上传。'));
      setSource({ way: 'paste', name, text });
    },
  });
  const reset = () => (trial.reset(), apply.reset(), present.reset());
  const next = previews && !trial.data ? trial : apply;
  const close = () => source.text.trim() === '' ? onClose() : confirm({
    title: t('Discard the pasted text?', '放弃粘贴的内容？'), verb: t('Discard', '放弃'), action: onClose,
  });
  return (
    <Modal
      open width={700} title={title} onCancel={close} mask={{ closable: false }}
      footer={(
        <>
          {current && !trial.data && source.text === '' && (
            <Button style={{ float: 'left' }} onClick={() => present.mutate(current)}>{t('Edit the present text', '编辑现有内容')}</Button>
          )}
          {trial.data ? <Button onClick={reset}>{t('Back', '返回')}</Button> : <Button onClick={close}>{t('Cancel', '取消')}</Button>}
          <Button type="primary" disabled={!file} loading={next.isPending} onClick={() => file && next.mutate(file)}>
            {!previews ? t('Import', '导入') : trial.data ? t('Apply', '应用') : t('Preview changes', '预览变更')}
          </Button>
        </>
      )}
    >
      <div className="stack dialog-body" inert={next.isPending}>
        {trial.data ? preview(trial.data) : <SourcePicker {...picker} source={source} onChange={(changed) => (setSource(changed), reset())} />}
        {!trial.data && encoded && <EncodingField value={encoding} onChange={setEncoding} />}
        <ErrorAlert error={trial.error ?? apply.error ?? present.error} />
      </div>
    </Modal>
  );
}
