import { Tag } from 'antd';
import { http } from '../../api/client';
import type { Contract, ContractImport } from '../../api/schema.gen';
import { useLanguage, useProject, useText } from '../../ui';
import { dataOf } from '../../api/answer';
import { ImportDialog, type Upload } from '../../ui/ImportDialog';
import { DraftedSummary, Figures, Warnings } from '../../ui/importing';

function Changes({ outcome: { added, removed, cases, contract } }: { outcome: ContractImport }) {
  const t = useText();
  return (
    <>
      <Figures figures={[[t('Operations', '接口'), contract.operations], [t('Added', '新增'), added.length], [t('Removed', '删除'), removed.length]]} />
      {added.length + removed.length > 0 && (
        <ul className="scroll-list panel" style={{ maxHeight: 180 }}>
          {removed.map((name) => <li key={name}><Tag color="error">{t('Removed', '删除')}</Tag> <code>{name}</code></li>)}
          {added.map((name) => <li key={name}><Tag color="processing">{t('Added', '新增')}</Tag> <code>{name}</code></li>)}
        </ul>
      )}
      {cases && <><h3>{t('Its cases will follow', '用例将随之更新')}</h3><DraftedSummary drafted={cases} /></>}
      <Warnings warnings={contract.warnings} />
    </>
  );
}

/** A new contract, or the next version of `contract`. */
export function Import({ contract, onDone, onClose }: { contract?: Contract; onDone: (contract: Contract) => void; onClose: () => void }) {
  const [t, language, { path }] = [useText(), useLanguage(), useProject()];
  const send = ({ query, ...body }: Upload) => dataOf(contract
    ? http.PUT('/projects/{project}/contracts/{id}', { ...body, params: { path: { ...path, id: contract.id }, query: { ...query, version: contract.version } } })
    : http.POST('/projects/{project}/contracts', { ...body, params: { path, query: { ...query, language } } }));
  const contentOf = (id: number) =>
    dataOf(http.GET('/projects/{project}/contracts/{id}/content', { params: { path: { ...path, id } }, parseAs: 'arrayBuffer' }));
  return (
    <ImportDialog
      title={contract ? t(`New version of ${contract.name}`, `${contract.name} 的新版本`) : t('Import an OpenAPI document', '导入 OpenAPI 文档')}
      name={contract?.name ?? 'openapi.yaml'} previews={!!contract} send={send} preview={(outcome) => <Changes outcome={outcome} />}
      onDone={(outcome) => onDone(outcome.contract)} onClose={onClose} current={contract && (() => contentOf(contract.id))}
      picker={{
        accept: '.json,.yaml,.yml', example: 'openapi: 3.0.3\ninfo: {title: Shop, version: 1.0.0}\npaths:\n  /products:',
        formats: t('Swagger 2.0, OpenAPI 3.0 or 3.1, as JSON or YAML', 'Swagger 2.0、OpenAPI 3.0 或 3.1，JSON 或 YAML 格式'),
      }}
    />
  );
}
