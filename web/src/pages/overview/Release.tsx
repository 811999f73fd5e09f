import { RightOutlined } from '@ant-design/icons';
import { Link } from 'react-router';
import { api } from '../../api/client';
import { ErrorAlert, useProject, useText } from '../../ui';
import { Advice, reasonsOf, toneOf } from '../quality/Advice';
import { toned } from '../quality/parts';
import { buildName, useFollowRuns } from '../quality/scope';

/** The gate of the build that was last tested. */
export function Release() {
  const [t, { path, to }] = [useText(), useProject()];
  const { data, error, refetch } = api.useQuery('get', '/projects/{project}/quality/cockpit', { params: { path, query: {} } });
  useFollowRuns();
  if (error) return <ErrorAlert error={error} retry={refetch} />;
  if (!data?.build.id) return null;
  return (
    <section className="panel q-verdict" aria-label={t('Can we release?', '能否发布？')} style={toned(toneOf(data.gate))}>
      <header>
        <div><h2>{t('Can we release?', '能否发布？')}<span> · {data.environment} · {buildName(t, data.build)}</span></h2><Advice gate={data.gate} /></div>
        <Link className="nowrap" to={to('/quality-cockpit')}>{t('Open the cockpit', '打开驾驶舱')} <RightOutlined aria-hidden /></Link>
      </header>
      <p style={{ margin: '0 0 4px', overflowWrap: 'anywhere' }}>{reasonsOf(t, data.gate)}</p>
    </section>
  );
}
