import { Button, Drawer } from 'antd';
import { api, apiUrl } from '../../api/client';
import type { Document } from '../../api/schema.gen';
import { plural, RoleButton, Time, useConfirm, useProject, useText } from '../../ui';
import { Warnings } from '../../ui/importing';

export function Documents({ documents, onImport, onClose }: { documents: Document[]; onImport: (document: Document) => void; onClose: () => void }) {
  const [t, confirm, { path }] = [useText(), useConfirm(), useProject()];
  const remove = api.useMutation('delete', '/projects/{project}/documents/{id}');
  const ask = ({ id, name, requirements }: Document) => confirm({
    title: t(`Delete ${name}?`, `删除 ${name}？`), verb: t('Delete', '删除'), action: () => remove.mutateAsync({ params: { path: { ...path, id } } }),
    content: t(`Its ${plural(requirements, 'requirement')} will be deleted with it.`, `其中的 ${requirements} 条需求会一并删除。`),
  });
  return (
    <Drawer open size={560} title={t('Documents', '需求文档')} onClose={onClose}>
      <div className="stack">
        {documents.map((document) => (
          <section key={document.id} className="panel stack" style={{ padding: 16, gap: 10 }} aria-label={document.name}>
            <div>
              <div className="row-title">{document.name}</div>
              <div className="row-note">
                v{document.version} · {t(plural(document.requirements, 'requirement'), `${document.requirements} 条需求`)} · {document.updated_by},{' '}
                <Time at={document.updated_at} />
              </div>
            </div>
            <Warnings warnings={document.warnings} />
            <div className="row">
              <RoleButton need="tester" size="small" onClick={() => onImport(document)}>{t('Import a new version', '导入新版本')}</RoleButton>
              <Button size="small" href={apiUrl(`/projects/${path.project}/documents/${document.id}/content`)}>{t('Download', '下载')}</Button>
              <RoleButton need="tester" size="small" danger onClick={() => ask(document)}>{t('Delete', '删除')}</RoleButton>
            </div>
          </section>
        ))}
      </div>
    </Drawer>
  );
}
