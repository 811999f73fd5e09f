import { Link } from 'react-router';
import { api } from '../../api/client';
import { ErrorAlert, Loading, PageHeader, Section, useProject, useText } from '../../ui';
import { Quarantined } from '../runs/Queue';
import { RunButton } from '../runs/RunButton';
import { RunTable } from '../runs/RunTable';
import { Checklist } from './Checklist';
import { Figures } from './Figures';
import { Release } from './Release';
import { Slots, Waiting } from './Waiting';
import './overview.css';

export default function Overview() {
  const t = useText();
  const { name, description, path, to } = useProject();
  const queue = api.useQuery('get', '/projects/{project}/queue', { params: { path } }, { refetchInterval: 3000 });
  const fresh = { refetchInterval: queue.data?.runs.length ? 1500 : 10_000 };
  const runs = api.useQuery('get', '/projects/{project}/runs', { params: { path, query: { limit: 8 } } }, fresh);
  const summary = api.useQuery('get', '/projects/{project}/summary', { params: { path } }, fresh);
  const environments = api.useQuery('get', '/projects/{project}/environments', { params: { path, query: { limit: 1 } } });
  const failed = [queue, runs, summary, environments].find((query) => query.error && !query.data);

  const header = (
    <PageHeader title={name} description={description} actions={!!runs.data?.total && <RunButton type="primary">{t('New run', '新建运行')}</RunButton>} />
  );
  if (!queue.data || !runs.data || !summary.data || !environments.data) {
    return <>{header}{failed ? <ErrorAlert error={failed.error} retry={failed.refetch} /> : <Loading />}</>;
  }
  const [latest] = runs.data.items;
  if (!latest) return <div className="overview">{header}<Checklist summary={summary.data} hasEnvironment={environments.data.total > 0} /></div>;
  return (
    <div className="overview">
      {header}
      <div className="stack" style={{ gap: 24 }}>
        <Quarantined queue={queue.data} />
        <Release />
        <Figures summary={summary.data} latest={latest} />
        <div className="columns">
          <Section title={t('Recent runs', '最近的运行')} actions={<Link to={to('/runs')}>{t('All runs', '全部运行')}</Link>}>
            <div className="panel"><RunTable runs={runs.data.items} /></div>
          </Section>
          <div className="stack" style={{ gap: 24 }}>
            <Waiting summary={summary.data} runs={queue.data.runs} />
            <Slots queue={queue.data} />
          </div>
        </div>
      </div>
    </div>
  );
}
