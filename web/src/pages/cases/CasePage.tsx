import { CheckOutlined, HistoryOutlined, InboxOutlined } from '@ant-design/icons';
import { Alert, App, Button, Segmented } from 'antd';
import { useEffect, useState } from 'react';
import { Link, useLocation, useNavigate, useParams } from 'react-router';
import { dataOf } from '../../api/answer';
import { api, http } from '../../api/client';
import { problemOf } from '../../api/problem';
import type { CaseDetail } from '../../api/schema.gen';
import {
  ErrorAlert, Loading, PageHeader, RoleButton, StatusTag, useConfirm, useDenied, useProject, useText, useUnsavedGuard,
} from '../../ui';
import type { Action } from '../../ui/review';
import { RunButton } from '../runs/RunButton';
import { CaseSide, NewCaseSide } from './CaseSide';
import { CaseStability } from './CaseStability';
import { Conflict } from './editor/Conflict';
import { History, type Versions } from './editor/History';
import { useSaveKey } from './editor/hooks';
import { TextView } from './editor/TextView';
import { useCheck } from './editor/useCheck';
import { useDraft } from './editor/useDraft';
import { ProofMarkTag } from './proof/ProofMarkTag';
import { ProofSection } from './proof/ProofSection';
import { ReviewNotice } from './Review';
import { StepView } from './steps/StepView';
import './cases.css';

const blank = { version: 0, text: "name: ''\nsteps: []\n" };
const oneCase = '/projects/{project}/cases/{id}';
const unnamed = 'cases/new.case.yaml'; // where the server reads a case that has no path yet

const versionsOf = (path: { project: number; id: number }): Versions => ({
  key: ['case', path],
  list: (query) => dataOf(http.GET(`${oneCase}/versions`, { params: { path, query } })),
  text: async (version) => (await dataOf(http.GET(`${oneCase}/versions/{version}`, { params: { path: { ...path, version } } }))).text ?? '',
});

export default function CasePage() {
  const { caseId } = useParams();
  const { path } = useProject();
  const isNew = caseId === 'new';
  const query = api.useQuery('get', oneCase, { params: { path: { ...path, id: Number(caseId) || 0 } } }, { enabled: !isNew });
  if (!isNew && !query.data) return query.error ? <ErrorAlert error={query.error} retry={query.refetch} /> : <Loading />;
  return <CaseEditor key={caseId} saved={isNew ? undefined : query.data} reload={query.refetch} />;
}

function CaseEditor({ saved, reload }: { saved?: CaseDetail; reload: () => Promise<{ data?: CaseDetail }> }) {
  const t = useText();
  const { path, to } = useProject();
  const { message } = App.useApp();
  const [navigate, confirm, denied] = [useNavigate(), useConfirm(), useDenied('tester')];
  const [listSearch] = useState((useLocation().state as { search?: string } | null)?.search ?? '');
  const [view, setView] = useState<'steps' | 'text'>('steps');
  const [history, setHistory] = useState(false);
  const [theirs, setTheirs] = useState<CaseDetail>();
  const [refusal, setRefusal] = useState<{ text: string; error: unknown }>();
  const [file, setFile] = useState('');
  const draft = useDraft(saved ?? blank);
  const begun = !!saved || (draft.dirty && !/^steps: \[\]$/m.test(draft.text)); // a new case is not told off for having no steps yet
  const { checked, elsewhere, outline } = useCheck(draft.text, saved?.path ?? (file.trim() || unnamed), begun);
  const create = api.useMutation('post', '/projects/{project}/cases', { meta: { inline: true } });
  const update = api.useMutation('put', oneCase, { meta: { inline: true } });
  const change = api.useMutation('post', '/projects/{project}/cases/status');
  const archived = saved?.status === 'archived';
  const saving = create.isPending || update.isPending;
  const readOnly = !!denied || archived || create.isPending || create.isSuccess;
  useUnsavedGuard(draft.dirty);
  const createdAt = create.data && !draft.dirty ? to(`/cases/${create.data.id}`) : undefined;
  useEffect(() => {
    if (createdAt) void navigate(createdAt, { replace: true });
  }, [createdAt, navigate]);

  const save = async (text = draft.text, version = draft.version) => {
    if (saving) return;
    const typed = draft.text;
    try {
      const stored = saved
        ? await update.mutateAsync({ params: { path: { ...path, id: saved.id } }, body: { text, version } })
        : await create.mutateAsync({ params: { path }, body: { text, path: file.trim() || undefined } });
      draft.stored(typed, stored);
      setTheirs(undefined);
      setRefusal(undefined);
      void message.success({ key: 'saved', content: t(`Saved as version ${stored.version}`, `已保存为版本 ${stored.version}`) });
    } catch (error) {
      const latest = saved && problemOf(error).status === 409 ? (await reload()).data : undefined;
      const overtaken = latest && latest.version !== version && text === typed;
      setTheirs(overtaken ? latest : undefined);
      setRefusal(overtaken ? undefined : { text: typed, error });
    }
  };
  useSaveKey(() => void (draft.dirty && !readOnly && save()));
  const act = (action: Action) => saved && change.mutate({ params: { path }, body: { action, cases: [{ id: saved.id, version: draft.version }] } });
  const unsaved = draft.dirty ? t('Save or discard your changes first.', '请先保存或放弃你的修改。') : undefined;
  const archive = () => confirm({
    title: t('Archive this case?', '归档这个用例？'), verb: t('Archive', '归档'), action: () => act('archive'),
    content: t('It will not run. It keeps its history and can be restored.', '归档后不会再运行，但保留历史，可以恢复。'),
  });
  const discard = () => confirm({
    title: t('Discard your changes?', '放弃你的修改？'), verb: t('Discard changes', '放弃修改'), action: () => draft.reset(saved ?? blank),
  });
  const actions = (
    <>
      {saved && <Button icon={<HistoryOutlined aria-hidden />} onClick={() => setHistory(true)}>{t('History', '历史')}</Button>}
      {archived && <RoleButton need="tester" type="primary" onClick={() => act('restore')}>{t('Restore', '恢复')}</RoleButton>}
      {saved && !archived && (
        <span className="row" title={unsaved}>
          <RoleButton need="tester" icon={<InboxOutlined />} disabled={draft.dirty} onClick={archive}>{t('Archive', '归档')}</RoleButton>
          <RunButton cases={[saved.id]} title={saved.name} disabled={draft.dirty} />
          {saved.status === 'draft' && (
            <RoleButton need="tester" type="primary" icon={<CheckOutlined />} disabled={draft.dirty || change.isPending} onClick={() => act('approve')}>
              {t('Approve', '批准')}
            </RoleButton>
          )}
        </span>
      )}
    </>
  );
  const proof = saved?.proof && <Link to="#proof" replace preventScrollReset><ProofMarkTag mark={saved.proof} /></Link>;
  const editing = { text: draft.text, onChange: draft.edit, checked, elsewhere, readOnly };
  return (
    <>
      <PageHeader
        title={saved?.name ?? t('New case', '新建用例')} back={{ to: to(`/cases${listSearch}`), label: t('Cases', '用例') }}
        actions={actions}
        tags={saved && <><StatusTag status={saved.status} />{proof}</>}
      />
      <div className="case-layout">
        <div className="stack" style={{ gap: 12 }}>
          {saved && <ReviewNotice saved={saved} />}
          <div className="row save-bar">
            <Segmented<typeof view>
              value={view} onChange={setView} aria-label={t('View', '视图')}
              options={[{ value: 'steps', label: t('Step list', '步骤列表') }, { value: 'text', label: t('Text view', '文本视图') }]}
            />
            <span className="muted end">{draft.dirty ? t('Unsaved changes', '有未保存的修改') : archived && t('Restore it to edit.', '恢复后才能编辑。')}</span>
            {draft.dirty && <Button type="text" onClick={discard}>{t('Discard', '放弃')}</Button>}
            <RoleButton need="tester" type="primary" title="Ctrl+S" disabled={!draft.dirty || saving || archived} onClick={() => void save()}>
              {t('Save', '保存')}
            </RoleButton>
          </div>
          {refusal?.text === draft.text && <ErrorAlert error={refusal.error} />}
          {view === 'steps'
            ? <StepView {...editing} isNew={!saved} showText={() => setView('text')} />
            : <TextView {...editing} kind="case" label={t('Case text', '用例文本')} height="max(280px, 100vh - 345px)" />}
          {outline && !outline.asserts && outline.kind !== 'manual' && (
            <Alert type="warning" showIcon title={t('These steps expect nothing, so the case can never pass.', '这些步骤没有任何预期，因此用例永远不会通过。')} />
          )}
          {saved && <><ProofSection saved={saved} editing={editing} dirty={draft.dirty} /><CaseStability saved={saved} /></>}
        </div>
        {saved ? <CaseSide saved={saved} /> : <NewCaseSide file={file} onFile={(next) => (setFile(next), setRefusal(undefined))} />}
      </div>
      {saved && history && (
        <History
          versions={versionsOf({ ...path, id: saved.id })} latest={saved.version} onClose={() => setHistory(false)}
          onRestore={(text) => (setHistory(false), void save(text))} held={archived ? t('Restore the case first.', '请先恢复该用例。') : unsaved}
        />
      )}
      {theirs && (
        <Conflict
          theirs={{ ...theirs, by: theirs.updated_by }} mine={draft.text} saving={saving} onEdit={draft.edit} onClose={() => setTheirs(undefined)}
          base={draft.base} onSave={() => void save(draft.text, theirs.version)}
          onTakeTheirs={() => (draft.reset(theirs), setTheirs(undefined))}
        />
      )}
    </>
  );
}
