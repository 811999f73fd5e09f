import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, App, Drawer } from 'antd';
import { useState } from 'react';
import { problemOf } from '../../api/problem';
import { ErrorAlert, Loading, RoleButton, useConfirm, useDenied, useProject, useText, useUnsavedGuard } from '../../ui';
import { CodeEditor } from '../cases/editor/CodeEditor';
import { Conflict } from '../cases/editor/Conflict';
import { useSaveKey } from '../cases/editor/hooks';
import { TextView } from '../cases/editor/TextView';
import { useCheck } from '../cases/editor/useCheck';
import { useDraft, type Saved } from '../cases/editor/useDraft';
import { putFile, readFile } from './content';

const flowEnding = /\.flow\.(ya?ml|json)$/i;

export function FileEditor({ name, isNew, onClose }: { name: string; isNew: boolean; onClose: () => void }) {
  const [t, confirm, denied, { id }] = [useText(), useConfirm(), useDenied('tester'), useProject()];
  const { message } = App.useApp();
  const isFlow = flowEnding.test(name);
  const query = useQuery({ queryKey: ['file text', id, name], queryFn: () => readFile(id, name), enabled: !isNew, gcTime: 0, staleTime: 'static' });
  const template = isFlow ? `name: ${JSON.stringify(name.replace(flowEnding, '').split('/').at(-1))}\nsteps:\n  - Open /\n` : '';
  const stored = query.data?.text ?? template;
  const draft = useDraft({ version: query.data?.version ?? 0, text: stored });
  const ready = isNew || typeof query.data?.text === 'string';
  const { checked, elsewhere } = useCheck(draft.text, name, isFlow && ready);
  const [theirs, setTheirs] = useState<Saved & { by: string }>();
  const save = useMutation({
    meta: { inline: true },
    mutationFn: ({ text, version }: Saved) => putFile(id, name, version, new Blob([stored.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text])),
    onSuccess({ version }, { text }) {
      draft.stored(text, { version, text });
      setTheirs(undefined);
      void message.success(t('Saved', '已保存'));
    },
    async onError(error) {
      const latest = problemOf(error).status === 409 ? await readFile(id, name).catch(() => undefined) : undefined;
      setTheirs(typeof latest?.text === 'string' ? { ...latest, text: latest.text } : undefined);
    },
  });
  const canSave = ready && !denied && !save.isPending && (draft.dirty || draft.version === 0);
  useSaveKey(() => canSave && save.mutate(draft));
  useUnsavedGuard(draft.dirty);
  const close = () => !draft.dirty ? onClose() : confirm({
    title: t('Close without saving?', '不保存就关闭？'), verb: t('Discard changes', '放弃修改'), action: onClose,
  });
  const editing = { label: t('File text', '文件内容'), onChange: draft.edit, readOnly: !!denied };
  return (
    <Drawer
      open size="min(960px, 92vw)" title={name} onClose={close} keyboard={false}
      extra={(
        <div className="row">
          {draft.dirty && <span className="muted">{t('Unsaved changes', '有未保存的修改')}</span>}
          <RoleButton need="tester" type="primary" title="Ctrl+S" disabled={!canSave} onClick={() => save.mutate(draft)}>{t('Save', '保存')}</RoleButton>
        </div>
      )}
    >
      <div className="stack">
        <ErrorAlert error={theirs ? null : (save.error ?? query.error)} />
        {query.isLoading && <Loading />}
        {query.data?.text === null && (
          <Alert type="info" showIcon title={t('This is not UTF-8 text. Download it, edit it and upload it again.', '这不是 UTF-8 文本，请下载编辑后重新上传。')} />
        )}
        {ready && isFlow && <TextView {...editing} kind="flow" text={draft.text} checked={checked} elsewhere={elsewhere} height="calc(100vh - 270px)" />}
        {ready && !isFlow && (
          <div className="panel"><CodeEditor {...editing} value={draft.text} plain={!/\.(ya?ml|json)$/i.test(name)} height="calc(100vh - 120px)" /></div>
        )}
      </div>
      {theirs && (
        <Conflict
          theirs={theirs} mine={draft.text} saving={save.isPending} onEdit={draft.edit} onClose={() => setTheirs(undefined)}
          note={t('Files have no history: what you do not take is replaced.', '文件没有历史版本：未采用的内容会被覆盖。')}
          onSave={() => save.mutate({ text: draft.text, version: theirs.version })}
          onTakeTheirs={() => (draft.reset(theirs), setTheirs(undefined), save.reset())}
        />
      )}
    </Drawer>
  );
}
