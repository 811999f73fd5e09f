import { CheckOutlined, FileTextOutlined, ImportOutlined, InboxOutlined, ThunderboltOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { App, Badge, Button, type TableColumnsType } from 'antd';
import { useState } from 'react';
import { api } from '../../api/client';
import type { Document, Requirement } from '../../api/schema.gen';
import {
  EmptyState, PagedTable, PageHeader, plural, RoleButton, StatusTag, useConfirm, useFilters, useLanguage, usePaging, useProject, useText,
} from '../../ui';
import { FilterSelect, NoMatch, oneOf, SearchBox } from '../../ui/filters';
import { doneText, priorities, Priority, StatusAndPriorityFilters, statuses, type Action } from '../../ui/review';
import { BulkBar, useTicks } from '../../ui/selection';
import { Criteria, ToReview } from './Criteria';
import { Documents } from './Documents';
import { Generated } from './Generated';
import { Import } from './Import';
import './requirements.css';

export default function RequirementsPage() {
  const [t, language, confirm, filters, paging, { path }] = [useText(), useLanguage(), useConfirm(), useFilters(), usePaging(), useProject()];
  const { message } = App.useApp();
  const [importing, setImporting] = useState<{ document?: Document }>();
  const [listing, setListing] = useState(false);
  const [toggled, setToggled] = useState<Record<number, boolean>>({});
  const filter = {
    search: filters.get('search'), status: oneOf(filters.get('status'), statuses), priority: oneOf(filters.get('priority'), priorities),
    module: filters.get('module'), document: Number(filters.get('document')) || undefined,
  };
  const query = api.useQuery(
    'get', '/projects/{project}/requirements', { params: { path, query: { ...filter, ...paging.query } } }, { placeholderData: keepPreviousData },
  );
  const modules = api.useQuery('get', '/projects/{project}/requirements/modules', { params: { path } }).data?.filter(({ value }) => value) ?? [];
  const documents = api.useQuery('get', '/projects/{project}/documents', { params: { path, query: { limit: 200 } } }).data?.items ?? [];
  const [rows, total] = [query.data?.items ?? [], query.data?.total ?? 0];
  const ticks = useTicks(filter, rows, (one) => one.code);
  const ticked = ticks.all ? undefined : ticks.rows;
  const change = api.useMutation('post', '/projects/{project}/requirements/status');
  const generation = api.useMutation('post', '/projects/{project}/requirements/generate');
  const busy = change.isPending || generation.isPending || query.isPlaceholderData;
  const [covers, setCovers] = useState<string>();

  const allAsSeen = { filter, revision: query.data?.revision };
  // Without `chosen`, these act on all that match the filter.
  const act = (action: Action, chosen?: Requirement[]) => change.mutate(
    { params: { path }, body: { action, ...(chosen ? { requirements: chosen.map(({ id, version }) => ({ id, version })) } : allAsSeen) } },
    {
      onSuccess({ changed }) {
        ticks.clear();
        void message.success(t(`${plural(changed, 'requirement')} ${doneText[action].en}`, `${doneText[action].zh} ${changed} 条需求`));
      },
    },
  );
  const generate = (chosen?: Requirement[]) => {
    setCovers(chosen?.length === 1 ? chosen[0]?.code : undefined);
    generation.mutate({ params: { path }, body: { language, ...(chosen ? { requirements: chosen.map(({ id }) => id) } : { filter }) } });
  };
  const archive = (chosen?: Requirement[], count = chosen?.length ?? total) => confirm({
    title: t(`Archive ${plural(count, 'requirement')}?`, `归档 ${count} 条需求？`), verb: t('Archive', '归档'), action: () => act('archive', chosen),
    content: t('Archived requirements do not count, and can be restored.', '已归档的需求不再计入统计，可以恢复。'),
  });
  const words = { approve: t('Approve', '批准'), archive: t('Archive', '归档'), restore: t('Restore', '恢复'), generate: t('Generate cases', '生成用例') };
  const link = (one: Requirement, name: keyof typeof words, onClick: () => void) => (
    <RoleButton need="tester" type="link" size="small" disabled={busy} aria-label={`${words[name]} ${one.code}`} onClick={onClick}>{words[name]}</RoleButton>
  );
  const columns: TableColumnsType<Requirement> = [
    {
      title: t('Requirement', '需求'),
      render: (_, one) => (
        <>
          <code className="muted">{one.code}</code> <span className="row-title">{one.title}</span>
          <div className="row-note">{[one.module, t(one.place)].filter(Boolean).join(' · ')}</div>
        </>
      ),
    },
    { title: t('Priority', '优先级'), width: 78, render: (_, one) => <Priority value={one.priority} /> },
    {
      title: t('Criteria with a case', '有用例的标准'), width: 150, responsive: ['xl'],
      render: (_, { criteria }) => `${criteria.filter(({ cases }) => cases > 0).length} / ${criteria.length}`,
    },
    {
      title: t('Status', '状态'), width: 130,
      render: (_, one) => (
        <>
          <StatusTag status={one.status} />
          {one.status === 'approved' && <div className="row-note">{one.approved_by}</div>}
          {one.criteria.some((criterion) => criterion.review_cases) && <ToReview code={one.code} />}
        </>
      ),
    },
    {
      width: 220, align: 'right',
      render: (_, one) => one.status === 'archived' ? link(one, 'restore', () => act('restore', [one])) : (
        <span className="nowrap">
          {one.status === 'draft' ? link(one, 'approve', () => act('approve', [one])) : link(one, 'generate', () => generate([one]))}
          {link(one, 'archive', () => archive([one]))}
        </span>
      ),
    },
  ];
  const importButton = (
    <RoleButton need="tester" type="primary" icon={<ImportOutlined />} onClick={() => setImporting({})}>{t('Import requirements', '导入需求')}</RoleButton>
  );
  const none = (
    <EmptyState
      icon={<FileTextOutlined />} title={t('No requirements yet', '还没有需求')} actions={documents.length === 0 && importButton}
      description={t('Upload or paste a document. Each of its criteria can become a case.', '上传或粘贴一份文档，其中每条验收标准都可以生成用例。')}
    />
  );
  const openAtFirst = total <= 3;
  return (
    <>
      <PageHeader
        title={t('Requirements', '需求')} description={t('What the product must do, and the cases that check it.', '产品必须做到什么，以及由哪些用例来验证。')}
        actions={documents.length > 0 && (
          <>
            <Badge dot={documents.some(({ warnings }) => warnings.length > 0)} color="var(--warn)">
              <Button icon={<FileTextOutlined aria-hidden />} onClick={() => setListing(true)}>{t('Documents', '需求文档')}</Button>
            </Badge>
            <RoleButton
              need="tester" icon={<ThunderboltOutlined />} disabled={busy || total === 0} loading={generation.isPending}
              onClick={() => generate(ticks.any ? ticked : undefined)}
            >
              {words.generate}
            </RoleButton>
            {importButton}
          </>
        )}
      />
      <div className="toolbar row">
        <SearchBox label={t('Search requirements', '搜索需求')} />
        <FilterSelect name="module" label={t('Module', '模块')} width={150} options={modules.map(({ value, count }) => [value, `${value} (${count})`])} />
        <StatusAndPriorityFilters />
        <FilterSelect name="document" label={t('Document', '文档')} width={170} options={documents.map(({ id, name }) => [String(id), name])} />
        {query.data && <span className="end muted">{t(plural(total, 'requirement'), `${total} 条需求`)}</span>}
      </div>
      <PagedTable<Requirement>
        query={query} paging={paging} columns={columns} tableLayout="fixed" scroll={{ x: 620 }} rowSelection={ticks.rowSelection}
        empty={Object.values(filter).some(Boolean) ? <NoMatch filter={filter} /> : none}
        expandable={{
          columnWidth: 36, expandedRowRender: (one) => <Criteria requirement={one} />,
          expandedRowKeys: rows.filter(({ id }) => toggled[id] ?? openAtFirst).map(({ id }) => id),
          onExpand: (open, { id }) => setToggled({ ...toggled, [id]: open }),
        }}
      />
      <BulkBar ticks={ticks} total={total}>
        {filter.status === 'archived' ? <RoleButton need="tester" disabled={busy} onClick={() => act('restore', ticked)}>{words.restore}</RoleButton> : (
          <>
            <RoleButton need="tester" icon={<CheckOutlined />} disabled={busy} onClick={() => act('approve', ticked)}>{words.approve}</RoleButton>
            <RoleButton need="tester" icon={<InboxOutlined />} disabled={busy} onClick={() => archive(ticked)}>{words.archive}</RoleButton>
            <RoleButton need="tester" type="primary" disabled={busy} onClick={() => generate(ticked)}>{words.generate}</RoleButton>
          </>
        )}
      </BulkBar>
      {listing && <Documents documents={documents} onImport={(document) => (setListing(false), setImporting({ document }))} onClose={() => setListing(false)} />}
      {importing && <Import document={importing.document} onClose={() => setImporting(undefined)} />}
      {generation.data && <Generated outcome={generation.data} covers={covers} onClose={generation.reset} />}
    </>
  );
}
