import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Button, Modal, Pagination, Segmented } from 'antd';
import { useState } from 'react';
import { ErrorAlert, Loading, RoleButton, Time, useText } from '../../../ui';
import { Diff, stillModal } from './Diff';

interface Version {
  version: number;
  created_by: string;
  created_at: string;
  approved_by?: string;
}

/** Where the versions of a case or a file are read. */
export interface Versions {
  key: unknown[];
  list: (page: { offset: number; limit: number }) => Promise<{ items: Version[]; total: number }>;
  /** Null if that version is not text. */
  text: (version: number) => Promise<string | null>;
}

interface Props {
  versions: Versions;
  latest: number;
  /** Why no version can be restored now. */
  held?: string;
  onRestore: (text: string) => void;
  onClose: () => void;
}

const pageSize = 20;

export function History({ versions, latest, held, onRestore, onClose }: Props) {
  const t = useText();
  const [page, setPage] = useState(1);
  const [chosen, setChosen] = useState(latest);
  const [against, setAgainst] = useState<'previous' | 'latest'>('previous');
  const list = useQuery({
    queryKey: ['versions', ...versions.key, latest, page], placeholderData: keepPreviousData,
    queryFn: () => versions.list({ offset: (page - 1) * pageSize, limit: pageSize }),
  });
  const [older, newer] = against === 'previous' ? [chosen - 1, chosen] : [chosen, latest];
  const textOf = (version: number) => ({
    queryKey: ['version', ...versions.key, version], queryFn: () => (version > 0 ? versions.text(version) : ''), gcTime: 0,
  });
  const [left, right] = [useQuery(textOf(older)), useQuery(textOf(newer))];
  const text = (against === 'previous' ? right : left).data;
  const notText = t('(This version is not text.)', '（该版本不是文本。）');
  const name = (version: number) => (version ? t(`Version ${version}`, `版本 ${version}`) : t('Before it was written', '创建之前'));
  return (
    <Modal
      open width="min(1200px, 94vw)" {...stillModal} title={t('History', '历史版本')} onCancel={onClose}
      footer={(
        <div className="row" style={{ justifyContent: 'flex-end' }}>
          <span className="muted">{held ?? t('Restoring saves that text as a new version.', '恢复会把该版本的内容保存为新版本。')}</span>
          <Button onClick={onClose}>{t('Close', '关闭')}</Button>
          <RoleButton need="tester" type="primary" disabled={!!held || chosen === latest || !text} onClick={() => text && onRestore(text)}>
            {t(`Restore version ${chosen}`, `恢复版本 ${chosen}`)}
          </RoleButton>
        </div>
      )}
    >
      <ErrorAlert error={list.error ?? left.error ?? right.error} />
      <div className="history dialog-body" style={{ minHeight: 360 }}>
        <div className="panel versions">
          {list.data?.items.map(({ version, created_by, created_at, approved_by }) => (
            <button key={version} type="button" aria-pressed={version === chosen} onClick={() => setChosen(version)}>
              <strong>{name(version)}</strong>
              <span className="muted">{created_by} · <Time at={created_at} /></span>
              {approved_by && <span style={{ color: 'var(--accent)' }}>{t(`Approved by ${approved_by}`, `由 ${approved_by} 批准`)}</span>}
            </button>
          ))}
          <Pagination simple hideOnSinglePage size="small" align="center" current={page} pageSize={pageSize} total={list.data?.total} onChange={setPage} />
        </div>
        <div className="stack">
          <Segmented<typeof against>
            value={against} onChange={setAgainst} style={{ alignSelf: 'start' }} aria-label={t('Compare', '对比')}
            options={[{ value: 'previous', label: t('What it changed', '它改了什么') }, { value: 'latest', label: t('Against the latest', '与最新版本对比') }]}
          />
          {left.isSuccess && right.isSuccess
            ? <Diff left={{ label: name(older), text: left.data ?? notText }} right={{ label: name(newer), text: right.data ?? notText }} />
            : !left.error && !right.error && <Loading />}
        </div>
      </div>
    </Modal>
  );
}
