import { Alert, App, Tag } from 'antd';
import { http } from '../../api/client';
import type { Change, Document, DocumentImport } from '../../api/schema.gen';
import { plural, useProject, useText } from '../../ui';
import { dataOf } from '../../api/answer';
import { ImportDialog, type Upload } from '../../ui/ImportDialog';
import { Figures, Warnings } from '../../ui/importing';

const mostShown = 200;
const fieldInChinese: Record<string, string> = { id: '编号', text: '内容', title: '标题', priority: '优先级' };

function Changes({ outcome }: { outcome: DocumentImport }) {
  const t = useText();
  const groups: [string, string, Change[]][] = [
    [t('Removed', '删除'), 'error', outcome.removed], [t('Changed', '修改'), 'warning', outcome.changed], [t('Added', '新增'), 'processing', outcome.added],
  ];
  const rows = groups.flatMap(([word, color, changes]) => changes.slice(0, mostShown).map(({ id, text, was }) => (
    <li key={word + id}>
      <Tag color={color}>{word}</Tag> <code className="muted">{id}</code> {text}
      {Object.entries(was ?? {}).map(([key, value]) => (
        <div key={key} className="muted">{t(`Its ${key} was: `, `原${fieldInChinese[key] ?? key}：`)}{value}</div>
      ))}
    </li>
  )));
  const [reopened, archived] = [outcome.reopened.length, outcome.archived];
  return (
    <>
      <Figures figures={groups.toReversed().map(([word, , changes]) => [word, changes.length])} />
      {rows.length > 0 ? <ul className="scroll-list panel">{rows}</ul> : <span className="muted">{t('No criterion changes.', '验收标准没有变化。')}</span>}
      {groups.some(([, , changes]) => changes.length > mostShown) && t(`The first ${mostShown} of each kind are shown.`, `每类只显示前 ${mostShown} 条。`)}
      {reopened > 0 && (
        <Alert type="info" showIcon title={t(`${plural(reopened, 'approved requirement')} will go back to draft.`, `${reopened} 条已批准的需求将回到草稿。`)} />
      )}
      {archived > 0 && <Alert type="info" showIcon title={t(`${plural(archived, 'generated case')} will be archived.`, `${archived} 个生成的用例将被归档。`)} />}
      <Warnings warnings={outcome.document.warnings} />
    </>
  );
}

/** A new document, or the next version of `document`. */
export function Import({ document, onClose }: { document?: Document; onClose: () => void }) {
  const t = useText();
  const { path } = useProject();
  const { message, modal } = App.useApp();
  const send = ({ query, ...body }: Upload) => dataOf(document
    ? http.PUT('/projects/{project}/documents/{id}', { ...body, params: { path: { ...path, id: document.id }, query: { ...query, version: document.version } } })
    : http.POST('/projects/{project}/documents', { ...body, params: { path, query } }));
  const contentOf = (id: number) =>
    dataOf(http.GET('/projects/{project}/documents/{id}/content', { params: { path: { ...path, id } }, parseAs: 'arrayBuffer' }));
  const done = ({ document: { requirements, criteria, warnings } }: DocumentImport) => {
    const title = t(
      `Imported ${plural(requirements, 'requirement')} with ${plural(criteria, 'criterion', 'criteria')}`, `已导入 ${requirements} 条需求、${criteria} 条验收标准`,
    );
    onClose();
    if (warnings.length > 0 && !document) modal.warning({ title, width: 600, content: <Warnings warnings={warnings} /> });
    else void message.success(title);
  };
  return (
    <ImportDialog
      title={document ? t(`New version of ${document.name}`, `${document.name} 的新版本`) : t('Import requirements', '导入需求')}
      name={document?.name.replace(/(\.[^.]*)?$/, (ending) => (/\.(markdown|txt|csv)/i.test(ending) ? ending : '.md')) ?? 'requirements.md'}
      previews={!!document} send={send} preview={(outcome) => <Changes outcome={outcome} />} onDone={done} onClose={onClose}
      current={document && /\.(md|markdown|txt|csv)$/i.test(document.name) ? () => contentOf(document.id) : undefined}
      picker={{
        accept: '', formats: t('Markdown, text, Word, PDF, Excel, CSV or XMind', 'Markdown、文本、Word、PDF、Excel、CSV 或 XMind'),
        example: t('## AUTH-1 Sign in [P0]\n- Open /login, click "Sign in", expect to see "Welcome"', '## AUTH-1 登录 [P0]\n- 打开 /login，点击“登录”，应看到“欢迎”'),
      }}
    />
  );
}
