import { api } from '../../api/client';
import type { Case } from '../../api/schema.gen';
import { ErrorAlert, Loading, useProject, useText } from '../../ui';
import { Stability } from '../quality/Stability';
import { FlakyTag } from '../quality/tags';

/** What the approved case's last runs say about it, in each environment. */
export function CaseStability({ saved }: { saved: Case }) {
  const t = useText();
  const { path } = useProject();
  const judged = saved.approved_version > 0 && saved.status !== 'archived';
  const environments = api.useQuery('get', '/projects/{project}/environments', { params: { path, query: { limit: 500 } } });
  const names = judged ? environments.data?.items.map(({ name }) => name) : [];
  return (
    <section className="panel case-part" aria-label={t('Stability', '稳定性')}>
      <header className="row"><h2>{t('Stability', '稳定性')}</h2><span className="muted">{t('Over its last 20 runs', '基于最近 20 次运行')}</span></header>
      <ErrorAlert error={environments.error} retry={environments.refetch} />
      {names?.length === 0 && (
        <p className="muted">{t('It is measured from the runs of an approved case in an environment.', '稳定性来自已批准用例在各环境中的运行。')}</p>
      )}
      {names?.map((name) => <InEnvironment key={name} id={saved.id} environment={name} />)}
    </section>
  );
}

function InEnvironment({ id, environment }: { id: number; environment: string }) {
  const query = api.useQuery('get', '/projects/{project}/quality/cases', { params: { path: useProject().path, query: { environment, case_id: id } } });
  const row = query.data?.items[0];
  return (
    <div className="in-environment" role="group" aria-label={environment}>
      <h3 className="row">{environment}{row?.flaky && <FlakyTag />}</h3>
      {query.isPending && <Loading rows={1} />}
      <ErrorAlert error={query.error} retry={query.refetch} />
      {row && <Stability row={row} />}
    </div>
  );
}
