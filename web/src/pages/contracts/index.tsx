import { ApiOutlined, ImportOutlined, ThunderboltOutlined } from '@ant-design/icons';
import { Button, Modal, Tabs } from 'antd';
import { useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { api, apiUrl } from '../../api/client';
import type { Contract } from '../../api/schema.gen';
import { EmptyState, ErrorAlert, Loading, PageHeader, plural, RoleButton, Time, useConfirm, useFilters, useProject, useText } from '../../ui';
import { DraftedSummary, Warnings } from '../../ui/importing';
import { Import } from './Import';
import { Operations } from './Operations';

function ContractView({ contract, onImport }: { contract: Contract; onImport: () => void }) {
  const [t, confirm, navigate, project] = [useText(), useConfirm(), useNavigate(), useProject()];
  const params = { path: { ...project.path, id: contract.id } };
  const generation = api.useMutation('post', '/projects/{project}/contracts/{id}/generate');
  const remove = api.useMutation('delete', '/projects/{project}/contracts/{id}');
  const cases = project.to(`/cases?folder=${encodeURIComponent(contract.folder)}`);
  const ask = () => confirm({
    title: t(`Delete ${contract.name}?`, `删除 ${contract.name}？`), verb: t('Delete', '删除'), action: () => remove.mutateAsync({ params }),
    content: t('Cases that check answers against it will no longer run.', '依据它校验响应的用例将无法运行。'),
  });
  return (
    <div className="stack">
      <section className="panel row" style={{ padding: '14px 16px' }}>
        <div style={{ flex: 1, minWidth: 240 }}>
          <span className="row-title">{contract.title || contract.name}</span> <span className="muted">{contract.api_version}</span>
          <div className="row-note">
            {contract.name} · {t(plural(contract.operations, 'operation'), `${contract.operations} 个接口`)} ·{' '}
            {contract.drafted && <><Link to={cases}>{t('Its cases', '它的用例')}</Link> · </>}
            {contract.updated_by}, <Time at={contract.updated_at} />
          </div>
        </div>
        <RoleButton need="tester" type="text" danger onClick={ask}>{t('Delete', '删除')}</RoleButton>
        <Button href={apiUrl(`/projects/${project.id}/contracts/${contract.id}/content`)}>{t('Download', '下载')}</Button>
        <RoleButton need="tester" onClick={onImport}>{t('Import a new version', '导入新版本')}</RoleButton>
        <RoleButton
          need="tester" type="primary" icon={<ThunderboltOutlined />} loading={generation.isPending}
          onClick={() => generation.mutate({ params, body: { variants: contract.variants } })}
        >
          {t('Generate cases', '生成用例')}
        </RoleButton>
      </section>
      <Warnings warnings={contract.warnings} />
      <Operations contract={contract} />
      {generation.data && (
        <Modal
          open width={720} title={t('Cases generated', '用例已生成')} onCancel={generation.reset} cancelText={t('Close', '关闭')}
          okText={t('Review the cases', '查看用例')} onOk={() => void navigate(cases)}
        >
          <div className="stack dialog-body">
            <DraftedSummary drafted={generation.data} />
            <span className="muted">{t('Cases that write are skipped unless a run allows writes. Read them first.', '会写入的用例只在运行时允许写入才执行，请先阅读。')}</span>
          </div>
        </Modal>
      )}
    </div>
  );
}

export default function ContractsPage() {
  const [t, filters, { path }] = [useText(), useFilters(), useProject()];
  const [importing, setImporting] = useState<{ contract?: Contract }>();
  const query = api.useQuery('get', '/projects/{project}/contracts', { params: { path, query: { limit: 200 } } });
  const contracts = query.data?.items ?? [];
  const contract = contracts.find(({ id }) => String(id) === filters.get('contract')) ?? contracts[0];
  const show = (id: string | number) => filters.set({ contract: id, search: null });
  const importButton = (
    <RoleButton need="tester" type={contract ? 'default' : 'primary'} icon={<ImportOutlined />} onClick={() => setImporting({})}>
      {t('Import OpenAPI', '导入 OpenAPI')}
    </RoleButton>
  );
  return (
    <>
      <PageHeader
        title={t('API contracts', '接口契约')} actions={contract && importButton}
        description={t('OpenAPI documents, and the cases that hold the API to them.', 'OpenAPI 文档，以及据此验证接口的用例。')}
      />
      {!query.data && (query.error ? <ErrorAlert error={query.error} retry={query.refetch} /> : <Loading />)}
      {query.data && !contract && (
        <div className="panel">
          <EmptyState
            icon={<ApiOutlined />} title={t('No contracts yet', '还没有接口契约')} actions={importButton}
            description={t('Paste or upload a document to get valid, boundary and invalid cases for each operation.', '粘贴或上传文档，即可为每个接口生成正常、边界和异常用例。')}
          />
        </div>
      )}
      {contracts.length > 1 && (
        <Tabs activeKey={String(contract?.id)} onChange={show} items={contracts.map(({ id, title, name }) => ({ key: String(id), label: title || name }))} />
      )}
      {contract && <ContractView key={contract.id} contract={contract} onImport={() => setImporting({ contract })} />}
      {importing && <Import contract={importing.contract} onClose={() => setImporting(undefined)} onDone={({ id }) => (setImporting(undefined), show(id))} />}
    </>
  );
}
