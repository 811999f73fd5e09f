import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, App, Button, Drawer } from 'antd';
import { useState } from 'react';
import { problemOf } from '../../api/problem';
import { ErrorAlert, Loading, RoleButton, useConfirm, useDenied, useProject, useText, useUnsavedGuard } from '../../ui';
import { CodeEditor } from '../cases/editor/CodeEditor';
import { Conflict } from '../cases/editor/Conflict';
import { History } from '../cases/editor/History';
import { useSaveKey } from '../cases/editor/hooks';
import { TextView } from '../cases/editor/TextView';
import { useCheck } from '../cases/editor/useCheck';
import { asEdited, useDraft, type Saved } from '../cases/editor/useDraft';
import { putFile, readFile, versionsOf } from './content';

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
  const [history, setHistory] = useState(false);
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
  const restore = (text: string) => {
    setHistory(false);
    draft.edit(text);
    save.mutate({ text, version: draft.version });
  };
  const editing = { label: t('File text', '文件内容'), onChange: draft.edit, readOnly: !!denied };
  return (
    <Drawer
      open size="min(960px, 92vw)" title={name} onClose={close} keyboard={false}
      extra={(
        <div className="row" style={{ fontSize: 14 }}>
          {draft.dirty && <span className="muted">{t('Unsaved changes', '有未保存的修改')}</span>}
          {draft.version > 0 && <Button onClick={() => setHistory(true)}>{t('History', '历史')}</Button>}
          <RoleButton need="tester" type="primary" title="Ctrl+S" disabled={!canSave} onClick={() => save.mutate(draft)}>{t('Save', '保存')}</RoleButton>
        </div>
      )}
    >
      <div className="stack">
        <ErrorAlert error={(!theirs && save.variables?.text === draft.text && save.error) || query.error} />
        {query.isLoading && <Loading />}
        {query.data?.text === null && (
          <Alert type="info" showIcon title={t('This is not UTF-8 text. Download it, edit it and upload it again.', '这不是 UTF-8 文本，请下载编辑后重新上传。')} />
        )}
        {ready && isFlow && <TextView {...editing} kind="flow" text={draft.text} checked={checked} elsewhere={elsewhere} height="calc(100vh - 270px)" />}
        {ready && !isFlow && (
          <div className="panel"><CodeEditor {...editing} value={draft.text} plain={!/\.(ya?ml|json)$/i.test(name)} height="calc(100vh - 120px)" /></div>
        )}
      </div>
      {history && (
        <History
          versions={versionsOf(id, name)} latest={draft.version} onClose={() => setHistory(false)} onRestore={(text) => restore(asEdited(text))}
          held={draft.dirty ? t('Save your changes first.', '请先保存你的修改。') : undefined}
        />
      )}
      {theirs && (
        <Conflict
          theirs={theirs} mine={draft.text} saving={save.isPending} onEdit={draft.edit} onClose={() => setTheirs(undefined)}
          base={draft.base} onSave={() => save.mutate({ text: draft.text, version: theirs.version })}
          onTakeTheirs={() => (draft.reset(theirs), setTheirs(undefined), save.reset())}
        />
      )}
    </Drawer>
  );
}
