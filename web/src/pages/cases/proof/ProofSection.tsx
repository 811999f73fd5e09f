import { Alert, Segmented } from 'antd';
import { useEffect, useRef, useState } from 'react';
import { useLocation } from 'react-router';
import { api } from '../../../api/client';
import type { Case, CaseProof, QualityFault } from '../../../api/schema.gen';
import { capitalized, ErrorAlert, Loading, plural, Time, useProject, useText } from '../../../ui';
import { ProofTag } from '../../quality/tags';
import { hasEnded } from '../../runs/model';
import { useVocabularyQuery } from '../editor/useVocabulary';
import { FaultRow, type Editing } from './FaultRow';
import { ProofJob, useProofJobs } from './ProofJobs';
import { ProveButton } from './ProveButton';

/** Whether the case is able to fail: its proof, and the job that is making a new one. */
export function ProofSection({ saved, editing, dirty }: { saved: Case; editing: Editing; dirty: boolean }) {
  const t = useText();
  const { path } = useProject();
  const [wanted, setWanted] = useState<number>();
  const query = api.useQuery('get', '/projects/{project}/cases/{id}/proofs', { params: { path: { ...path, id: saved.id } } });
  const [job] = useProofJobs(saved.id);
  const section = useRef<HTMLElement>(null);
  const { hash, key } = useLocation();
  const loaded = !useVocabularyQuery().isPending && query.isSuccess; // the steps above have their height by then
  useEffect(() => {
    if (hash === '#proof' && loaded) section.current?.scrollIntoView();
  }, [hash, key, loaded]);
  const proofs = query.data ?? [];
  const shown = proofs.find(({ version }) => version === wanted) ?? proofs[0];
  const busy = !!job && !hasEnded(job);
  const fruitless = job && !proofs.some(({ job_id: id }) => id === job.id) && (job.status !== 'DONE' || job.proof?.skips?.some(({ id }) => id === saved.id));
  const prove = { title: saved.name, size: 'small', disabled: busy || saved.status === 'archived' } as const;
  return (
    <section ref={section} className="panel case-part" aria-label={t('Proof', '证明')}>
      <header className="row">
        <h2>{t('Proof', '证明')}</h2>
        {proofs.length > 1 && (
          <Segmented
            size="small" aria-label={t('Version', '版本')} value={shown?.version} onChange={setWanted}
            options={proofs.map(({ version }) => ({ value: version, label: `v${version}` }))}
          />
        )}
        <span className="row end" title={dirty ? t('Save or discard your changes first.', '请先保存或放弃你的修改。') : undefined}>
          {saved.status === 'draft' && saved.approved_version > 0 && (
            <ProveButton {...prove} cases={[saved.id]} approved>
              {t(`Prove approved v${saved.approved_version}`, `证明已批准的 v${saved.approved_version}`)}
            </ProveButton>
          )}
          <ProveButton {...prove} cases={[saved.id]} disabled={prove.disabled || dirty} onStarted={() => setWanted(undefined)} />
        </span>
      </header>
      {job && (busy || fruitless) && <ProofJob job={job} />}
      <ErrorAlert error={query.error} retry={query.refetch} />
      {query.isPending && <Loading rows={1} />}
      {query.data?.length === 0 && (
        <p className="muted">
          {t('A case that cannot fail shows nothing by passing. A proof breaks its actions one at a time, to see whether it notices.',
            '不会失败的用例，通过了也说明不了问题。证明会逐个破坏它的操作，看它能否察觉。')}
        </p>
      )}
      {shown && <Proof key={shown.version} saved={saved} of={shown} editing={editing} />}
    </section>
  );
}

const rank = ({ caught, decisive }: QualityFault) => (caught ? 2 : 0) + (decisive ? 0 : 1);

function Proof({ saved, of, editing }: { saved: Case; of: CaseProof; editing: Editing }) {
  const t = useText();
  const { path } = useProject();
  const { verdict, score, why, faults } = of.proof;
  const params = { path: { ...path, id: saved.id, version: of.version } };
  const proven = api.useQuery('get', '/projects/{project}/cases/{id}/versions/{version}', { params }).data?.text;
  const rows = (caught: boolean) => (
    <ul className="faults">
      {faults.filter((fault) => fault.caught === caught).toSorted((a, b) => rank(a) - rank(b)).map((fault) => (
        <FaultRow key={fault.id} caseId={saved.id} of={of} fault={fault} proven={proven} editing={editing} />
      ))}
    </ul>
  );
  const was = { PROVEN: t('proven', '已证明'), WEAK: t('weak', '弱用例'), NOT_PASSING: t('not passing', '未能通过') }[verdict];
  return (
    <>
      <div className="row">
        {!of.lapsed && <ProofTag verdict={verdict} />}
        {score.of > 0 && <strong>{t(`${score.part} of ${plural(score.of, 'fault')} caught`, `${score.of} 个故障中发现了 ${score.part} 个`)}</strong>}
        <span className="muted">v{of.version} · {of.environment} · {of.proved_by} · <Time at={of.proved_at} /></span>
      </div>
      {of.lapsed && (
        <Alert
          type="info" showIcon
          title={t(`This proof has lapsed: the case or a file that it uses has changed. It was ${was}.`, `该证明已失效：用例或它使用的文件已改动。当时的结论是“${was}”。`)}
        />
      )}
      {!of.lapsed && of.version !== saved.version && (
        <p className="muted">{t('This is of the approved version, which the gate goes by.', '这是已批准版本的证明，门禁以它为准。')}</p>
      )}
      {why && <p>{capitalized(t(why))}</p>}
      {of.setback && (
        <Alert
          type="warning" showIcon description={capitalized(t(of.setback.why))}
          title={<>{t('At a later try it did not pass, so this verdict stands', '之后再次证明时它未能通过，因此保留这个结论')} · <Time at={of.setback.at} /></>}
        />
      )}
      {score.part < score.of && rows(false)}
      {score.part > 0 && (
        <details open={score.part === score.of}>
          <summary>{t(`${plural(score.part, 'fault')} that it caught`, `它发现的 ${score.part} 个故障`)}</summary>
          {rows(true)}
        </details>
      )}
    </>
  );
}
