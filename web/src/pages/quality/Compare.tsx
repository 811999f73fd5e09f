import { SwapOutlined } from '@ant-design/icons';
import { Tooltip } from 'antd';
import { Link } from 'react-router';
import type { Cockpit, QualityComparison, QualityRatio, Run } from '../../api/schema.gen';
import { EmptyState, LookTag, Section, useFilters, useText } from '../../ui';
import { oneOf } from '../../ui/filters';
import { addressOf, passedOf } from '../runs/model';
import { RunButton } from '../runs/RunButton';
import { RunTable } from '../runs/RunTable';
import { CaseTable } from './CaseTable';
import { Card, Count, fraction, percent, Quiet, toned } from './parts';
import { buildName, useScope } from './scope';
import { changeLooks, directionLooks, keysOf, type Change } from './tags';

/** As many runs as the server sets against as many before them. */
const stretch = 10;

export function ChangeCounts({ comparison: c, current }: { comparison: QualityComparison; current?: Change }) {
  const { link } = useScope();
  const counts = { broken: c.broken, 'still-failing': c.still_failing, unverified: c.unverified, fixed: c.fixed };
  return (
    <div className="q-counts">
      {(['broken', 'fixed', 'still-failing', 'unverified'] as const).map((change) => (
        <Count
          key={change} look={changeLooks[change]} count={counts[change]} current={change === current}
          to={link('compare', change === current ? {} : { change })}
        />
      ))}
    </div>
  );
}

function Bar({ run }: { run: Run }) {
  const t = useText();
  const { total, skipped, cancelled, failed } = run.counts;
  const passed = { part: passedOf(run.counts), of: total - skipped - cancelled };
  const label = [`#${run.id}`, run.build, t(`${passed.part} of ${total} passed`, `${passed.part} / ${total} 通过`)].filter(Boolean).join(' · ');
  const parts = [['muted', skipped + cancelled], ['bad', failed], ['warn', passed.of - passed.part - failed], ['good', passed.part]] as const;
  return (
    <Tooltip title={label}>
      <Link to={addressOf(run)} aria-label={label}>
        {parts.map(([tone, count]) => count > 0 && <i key={tone} data-tone={tone} style={{ ...toned(tone), flexGrow: count }} />)}
      </Link>
    </Tooltip>
  );
}

function Stretch({ runs, ratio, label, name }: { runs: Run[]; ratio: QualityRatio; label: string; name: string }) {
  const { link } = useScope();
  return (
    <div>
      <div className="q-bars">
        {Array.from({ length: stretch }, (_, i) => runs[stretch - 1 - i]).map((run, i) => (run ? <Bar key={i} run={run} /> : <span key={i} />))}
      </div>
      <Link className="q-plain" to={link('compare', { runs: name })} title={fraction(ratio)}><b>{percent(ratio)}</b> <small>{label}</small></Link>
    </div>
  );
}

/** The share of passes in each run, oldest first. */
export function TrendCard({ cockpit: { trend, runs }, span }: { cockpit: Cockpit; span: number }) {
  const t = useText();
  const [recent, earlier] = [runs.slice(0, stretch), runs.slice(stretch)];
  return (
    <Card title={t('Pass rate by run', '各次运行通过率')} span={span} tag={<LookTag look={directionLooks[trend.direction]} />}>
      {runs.length === 0 ? <Quiet>{t('No run has ended here yet.', '此处还没有已结束的运行。')}</Quiet> : (
        <div className="q-trend">
          <Stretch
            name="earlier" runs={earlier} ratio={trend.earlier}
            label={earlier.length > 0 ? t(`the ${earlier.length} before`, `此前 ${earlier.length} 次`) : t('none before', '此前没有运行')}
          />
          <Stretch
            name="recent" runs={recent} ratio={trend.recent}
            label={t(recent.length > 1 ? `last ${recent.length} runs` : 'last run', `最近 ${recent.length} 次`)}
          />
        </div>
      )}
    </Card>
  );
}

function Changes({ cockpit: { against, build }, change }: { cockpit: Cockpit; change?: Change }) {
  const t = useText();
  if (against) {
    const empty = <EmptyState icon={<SwapOutlined />} title={t('No such change between these builds', '两个构建之间没有此类变化')} />;
    const builds: [string, string] = [buildName(t, against), buildName(t, build)];
    return <CaseTable filter={{ change: change ?? 'any' }} columns={['change', 'before', 'result']} builds={builds} empty={empty} />;
  }
  return (
    <div className="panel">
      <EmptyState
        icon={<SwapOutlined />} title={t('There is no earlier build', '还没有更早的构建')}
        actions={<RunButton type="primary" environment={build.environment_id} />}
        description={t('Give each run the label of the build that it tests, here or with --build.', '请为每次运行填写被测构建的标签，可在此填写，也可使用 --build。')}
      />
    </div>
  );
}

export function Compare({ cockpit }: { cockpit: Cockpit }) {
  const [t, filters, { link }] = [useText(), useFilters(), useScope()];
  const { against, build, comparison, runs } = cockpit;
  const [change, shown] = [oneOf(filters.get('change'), keysOf(changeLooks)), oneOf(filters.get('runs'), ['recent', 'earlier'])];
  return (
    <div className="stack">
      <div className="q-grid" style={{ gridAutoRows: 176 }}>
        {against && (
          <Card title={`${buildName(t, against)} → ${buildName(t, build)}`} span={5} tag={<LookTag look={directionLooks[comparison.direction]} />}>
            <ChangeCounts comparison={comparison} current={change} />
          </Card>
        )}
        <TrendCard cockpit={cockpit} span={against ? 7 : 12} />
      </div>
      {shown ? (
        <Section
          title={shown === 'recent' ? t('The last runs', '最近的运行') : t('The runs before them', '此前的运行')}
          actions={<Link to={link('compare')}>{t('Cases that changed', '有变化的用例')}</Link>}
        >
          <div className="panel"><RunTable runs={shown === 'recent' ? runs.slice(0, stretch) : runs.slice(stretch)} /></div>
        </Section>
      ) : <Changes cockpit={cockpit} change={change} />}
    </div>
  );
}
