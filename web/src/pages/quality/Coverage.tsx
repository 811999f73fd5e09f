import type { TableColumnsType } from 'antd';
import { Link } from 'react-router';
import type { Cockpit, QualityRequirementCoverage, QualityTally } from '../../api/schema.gen';
import { LookTag, PagedTable, useText } from '../../ui';
import { priorities, Priority } from '../../ui/review';
import { Card, Count, fraction, Meter, number, percent } from './parts';
import { CriterionCells, figures, Legend, RequirementFilters, useRequirements } from './requirementFilter';
import { useScope } from './scope';
import { keysOf, levelLooks } from './tags';

type Figure = keyof typeof figures;

export const ratioOf = (tally: QualityTally, figure: Figure) => ({ part: tally[figure], of: tally.criteria });

/** Having a case says nothing of how it did, so plain coverage is not green. */
const toneOf = (figure: Figure) => (figure === 'covered' ? 'accent' : 'good');

/** Plain, effective and proven coverage, side by side. */
export function CoverageFigures({ tally }: { tally: QualityTally }) {
  const [t, { link }] = [useText(), useScope()];
  const meanings = {
    covered: t('Criteria that have an approved case', '有已批准用例的验收标准'),
    effective: t('Criteria with a case that passed in this build, and is neither flaky nor weak', '有用例在此构建中通过，且该用例既非不稳定也非弱用例'),
    proven: t('Criteria with an effective case that is proven able to fail', '有效覆盖，且用例已证明能够发现故障'),
  };
  return (
    <div className="q-figures">
      {keysOf(figures).map((figure) => {
        const ratio = ratioOf(tally, figure);
        const lacking = ratio.of - ratio.part;
        return (
          <div key={figure} title={meanings[figure]}>
            <Link className="q-plain" to={link('coverage', { counted: figure })}><strong>{percent(ratio)}</strong> {t(figures[figure])}</Link>
            <Meter ratio={ratio} tone={toneOf(figure)} />
            <small>
              {fraction(ratio)}
              {lacking > 0 && <> · <Link to={link('coverage', { lacks: figure })}>{t(`${number(lacking)} short`, `缺 ${number(lacking)}`)}</Link></>}
            </small>
          </div>
        );
      })}
    </div>
  );
}

function ByPriority({ cockpit: { coverage } }: { cockpit: Cockpit }) {
  const [t, { link }] = [useText(), useScope()];
  const rows = [
    ...priorities.map((priority) => ({ name: priority, tally: coverage.by_priority[priority], filter: { priority } })),
    { name: t('Security', '权限与安全'), tally: coverage.security, filter: { security: true } },
  ];
  return (
    <table className="q-priorities">
      <thead><tr><td />{keysOf(figures).map((figure) => <th key={figure}>{t(figures[figure])}</th>)}</tr></thead>
      <tbody>
        {rows.map(({ name, tally, filter }) => !!tally?.criteria && (
          <tr key={name}>
            <th><Link className="q-plain" to={link('coverage', filter)}>{name} <small>{number(tally.criteria)}</small></Link></th>
            {keysOf(figures).map((figure) => (
              <td key={figure}>
                <Link className="q-plain" to={link('coverage', { ...filter, counted: figure })} title={fraction(ratioOf(tally, figure))}>
                  <Meter ratio={ratioOf(tally, figure)} tone={toneOf(figure)} />{percent(ratioOf(tally, figure))}
                </Link>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Coverage({ cockpit }: { cockpit: Cockpit }) {
  const [t, { link }, { filter, list }] = [useText(), useScope(), useRequirements(25)];
  const columns: TableColumnsType<QualityRequirementCoverage> = [
    {
      title: t('Requirement', '需求'),
      render: (_, { code, title, module, priority }) => (
        <>
          <div className="q-cut row-title">
            <Priority value={priority} /> <Link className="q-plain" to={link('graph', { code })} title={title}>{title}</Link>
          </div>
          <div className="row-note">{[code, module].filter(Boolean).join(' · ')}</div>
        </>
      ),
    },
    { title: t('Level', '覆盖程度'), width: 144, render: (_, { level }) => <LookTag look={levelLooks[level]} /> },
    { title: t('Criteria', '验收标准'), width: 260, render: (_, { criteria }) => <CriterionCells criteria={criteria} /> },
    ...keysOf(figures).map((figure) => ({
      title: t(figures[figure]), width: 108,
      render: (_: unknown, { code, tally }: QualityRequirementCoverage) => (
        <Link className="q-plain nowrap" to={link('graph', { code })}>
          {fraction(ratioOf(tally, figure))}<Meter ratio={ratioOf(tally, figure)} tone={toneOf(figure)} />
        </Link>
      ),
    })),
  ];
  return (
    <>
      {cockpit.coverage.total.criteria > 0 && (
        <div className="q-grid" style={{ marginBottom: 16 }}>
          <Card title={t('Coverage of criteria', '验收标准覆盖率')} span={6}>
            <CoverageFigures tally={cockpit.coverage.total} />
            <div className="q-counts q-levels">
              {keysOf(levelLooks).map((level) => {
                const count = cockpit.levels[level] ?? 0;
                const unit = t(count === 1 ? 'requirement' : 'requirements', '个需求');
                return <Count key={level} look={levelLooks[level]} count={count} unit={unit} to={link('coverage', { level })} />;
              })}
            </div>
          </Card>
          <Card title={t('By priority', '按优先级')} span={6}><ByPriority cockpit={cockpit} /></Card>
        </div>
      )}
      <RequirementFilters filter={filter}><Link to={link('graph', filter)}>{t('As a graph', '以图谱查看')}</Link></RequirementFilters>
      <PagedTable {...list} rowKey="code" tableLayout="fixed" scroll={{ x: 900 }} columns={columns} />
      {!!list.query.data?.total && <Legend />}
    </>
  );
}
