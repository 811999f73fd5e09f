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
  send: (upload: Upload) => Promise<Outcome>;
  preview: (outcome: Outcome) => ReactNode;
  onDone: (outcome: Outcome) => void;
  onClose: () => void;
}

export function ImportDialog<Outcome>({ title, name, picker, previews, send, preview, onDone, onClose }: Props<Outcome>) {
  const [t, confirm] = [useText(), useConfirm()];
  const [source, setSource] = useState<Source>({ way: 'upload', name, text: '' });
  const [encoding, setEncoding] = useState('utf-8');
  const file = fileOf(source);
  const encoded = source.way === 'upload' && /\.(md|markdown|txt|csv|tsv|ya?ml|json)$/i.test(file?.name ?? '');
  const upload = (content: File, dry: boolean) =>
    send({ ...bodyOf(content), query: { name: content.name, encoding: encoded && encoding !== 'utf-8' ? encoding : undefined, preview: dry } });
  const trial = useMutation({ mutationFn: (content: File) => upload(content, true), meta: { inline: true, readOnly: true } });
  const apply = useMutation({ mutationFn: (content: File) => upload(content, false), meta: { inline: true }, onSuccess: onDone });
  const reset = () => (trial.reset(), apply.reset());
  const next = previews && !trial.data ? trial : apply;
  const close = () => source.text.trim() === '' ? onClose() : confirm({
    title: t('Discard the pasted text?', '放弃粘贴的内容？'), verb: t('Discard', '放弃'), action: onClose,
  });
  return (
    <Modal
      open width={700} title={title} onCancel={close} mask={{ closable: false }}
      footer={(
        <>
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
        <ErrorAlert error={trial.error ?? apply.error} />
      </div>
    </Modal>
  );
}
