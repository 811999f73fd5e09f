import { Link } from 'react-router';
import { api } from '../../../api/client';
import type { InstanceDetail, QualityClue, Run } from '../../../api/schema.gen';
import { capitalized, useProject, useText } from '../../../ui';
import { DefectButton, DefectLink } from '../../quality/DefectDialog';
import { CauseTag, ConfidenceTag } from '../../quality/tags';
import { addressOf, nameOf } from '../model';

/** The likely cause of an instance's failure, the clues to it, and the defects that are recorded for that cause. */
export function Diagnosis({ run, instance }: { run: Run; instance: InstanceDetail }) {
  const t = useText();
  const { diagnosis } = instance;
  const query = { group: diagnosis?.group, limit: 5 };
  const defects = api.useQuery('get', '/projects/{project}/defects', { params: { path: useProject().path, query } }, { enabled: !!query.group });
  if (!diagnosis) return null;
  const from = {
    title: capitalized(t(diagnosis.summary)) || nameOf(t, instance), group: diagnosis.group, run_id: run.id, instance: instance.number,
    cases: instance.case_id ? [instance.case_id] : [], criteria: instance.case_id ? instance.covers : [], note: capitalized(t(instance.failure?.summary)),
  };
  return (
    <section className="diagnosis" aria-label={t('Diagnosis', '诊断')}>
      <div className="row">
        <h3>{t('Likely cause', '可能的原因')}</h3>
        <CauseTag cause={diagnosis.cause} />
        <ConfidenceTag confidence={diagnosis.confidence} />
        <span className="end"><DefectButton size="small" from={from} /></span>
      </div>
      <div>{capitalized(t(diagnosis.summary))}</div>
      <ul>{diagnosis.evidence.map((clue, i) => <li key={i}>{capitalized(t(clue.text))} <ClueLink run={run} own={instance} clue={clue} /></li>)}</ul>
      {defects.data?.items.map((defect) => <DefectLink key={defect.id} defect={defect} />)}
    </section>
  );
}

function ClueLink({ run, own, clue }: { run: Run; own: InstanceDetail; clue: QualityClue }) {
  const t = useText();
  const { instance = own.number, attempt, step } = clue;
  const words = [
    instance !== own.number && t(`case ${instance} of this run`, `本次运行的第 ${instance} 个用例`),
    attempt && (attempt > 1 || own.attempt > 1) && t(`attempt ${attempt}`, `第 ${attempt} 次尝试`),
    step && t(`step ${step}`, `第 ${step} 步`),
  ].filter(Boolean);
  const search = new URLSearchParams(Object.entries({ instance, attempt, step }).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));
  return words.length > 0 && <Link className="nowrap" to={`${addressOf(run)}?${search}`} preventScrollReset>{words.join(t(', ', '，'))}</Link>;
}
