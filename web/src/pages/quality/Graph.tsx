import { DownOutlined, RightOutlined } from '@ant-design/icons';
import { Button, Tag } from 'antd';
import { useState } from 'react';
import { Link } from 'react-router';
import type { Defect, QualityCase, QualityCriterionCoverage, QualityRequirementCoverage } from '../../api/schema.gen';
import { LookTag, plural, useText } from '../../ui';
import { Priority } from '../../ui/review';
import { DefectButton, DefectLink } from './DefectDialog';
import { PagedList } from './PagedList';
import { CaseLink, Marks, ResultLink, toned } from './parts';
import { CriterionCells, Legend, RequirementFilters, useRequirements } from './requirementFilter';
import { useScope } from './scope';
import { levelLooks, stateLooks } from './tags';
import './graph.css';

/** How many of a criterion's cases are drawn, worst first, unless the graph is focused. */
const fewCases = 3;

const isDefectOf = (defect: Defect, { id, result }: QualityCase) =>
  (!!id && !!defect.cases?.includes(id)) || (!!defect.group && defect.group === result?.group);

function CaseChain({ of, defects }: { of: QualityCase; defects: Defect[] }) {
  const { search } = useScope();
  const { result } = of;
  const own = defects.filter((defect) => isDefectOf(defect, of));
  const from = {
    title: of.name, group: result?.group, run_id: result?.run, instance: result?.instance, cases: of.id ? [of.id] : [], criteria: of.covers,
  };
  return (
    <li>
      <div className="g-node g-case"><span className="g-text"><CaseLink of={of} /></span></div>
      <div className="g-node g-result"><ResultLink result={result} /><Marks of={of} /></div>
      {own.length > 0 && (
        <div className="g-node g-defect">{own.map((defect) => <DefectLink key={defect.id} defect={defect} search={search()} />)}</div>
      )}
      {own.length === 0 && result?.status === 'FAILED' && (
        <div className="g-node g-defect g-absent"><DefectButton type="text" size="small" from={from} /></div>
      )}
    </li>
  );
}

function CriterionChain({ criterion, defects, focused }: { criterion: QualityCriterionCoverage; defects: Defect[]; focused: boolean }) {
  const [t, { link, to, search }] = [useText(), useScope()];
  const { code, text, state, count } = criterion;
  const cases = focused ? criterion.cases : criterion.cases.slice(0, fewCases);
  const scenarios = [...new Set(cases.map(({ scenario }) => scenario))];
  const apart = defects.filter((defect) => defect.criteria?.includes(code) && !cases.some((one) => isDefectOf(defect, one)));
  const hidden = count - cases.length;
  return (
    <li>
      <div className="g-node g-criterion" style={toned(stateLooks[state][0])}>
        <div className="row">
          <Link to={link('graph', { code })} title={t('Show only this chain', '只看这条链路')}>{code}</Link><LookTag look={stateLooks[state]} />
          {criterion.security && <Tag>{t('Security', '安全')}</Tag>}
          {criterion.review && <Tag color="warning">{t('Needs review', '待复核')}</Tag>}
        </div>
        <span className={focused ? undefined : 'g-text'} title={text}>{text}</span>
      </div>
      <ul>
        {scenarios.map((scenario) => (
          <li key={scenario ?? ''}>
            {scenario ? <div className="g-node g-scenario" title={scenario}><span className="g-text">{scenario}</span></div>
              : <div className="g-scenario g-through" />}
            <ul>{cases.map((one, i) => one.scenario === scenario && <CaseChain key={one.id ?? `sent ${i}`} of={one} defects={defects} />)}</ul>
          </li>
        ))}
        {count === 0 && (
          <li><Link className="g-node g-absent" to={to(`/requirements?${new URLSearchParams({ search: code })}`)}>
            {t('Generate or write a case', '生成或编写用例')}
          </Link></li>
        )}
        {hidden > 0 && (
          <li><Link className="g-node g-absent" to={focused ? link('cases', { covers: code }) : link('graph', { code })}>
            {t(plural(hidden, 'more case'), `另有 ${hidden} 个用例`)}
          </Link></li>
        )}
        {apart.map((defect) => <li key={defect.id}><div className="g-node"><DefectLink defect={defect} search={search()} /></div></li>)}
      </ul>
    </li>
  );
}

interface BranchProps {
  requirement: QualityRequirementCoverage;
  defects: Defect[];
  focused: boolean;
  open: boolean;
  toggle: () => void;
}

function Branch({ requirement: { code, title, module, priority, level, criteria }, defects, focused, open, toggle }: BranchProps) {
  const [t, { link }] = [useText(), useScope()];
  return (
    <section className="panel g-branch" aria-label={`${code} ${title}`}>
      <header>
        <button type="button" aria-expanded={open} onClick={toggle}>
          {open ? <DownOutlined aria-hidden /> : <RightOutlined aria-hidden />}<Priority value={priority} />
          <span className="q-cut"><span className="muted">{code}</span> <b>{title}</b> <small>{module}</small></span>
        </button>
        {!open && <CriterionCells criteria={criteria} />}
        <LookTag look={levelLooks[level]} />
        {!focused && <Link to={link('graph', { code })} aria-label={t(`Focus on ${code}`, `聚焦 ${code}`)}>{t('Focus', '聚焦')}</Link>}
      </header>
      {open && criteria.length > 0 && (
        <ul className="g-tree">{criteria.map((one) => <CriterionChain key={one.code} criterion={one} defects={defects} focused={focused} />)}</ul>
      )}
    </section>
  );
}

const needsALook = ({ criteria }: QualityRequirementCoverage) => criteria.some(({ state }) => state === 'FAILING' || state === 'UNCOVERED');

/** From each requirement to its defects. What needs a look is open at first, and all of a short list. */
export function Graph() {
  const [t, { filter, list }] = [useText(), useRequirements(20)];
  const [chosen, choose] = useState<Record<string, boolean>>({});
  const { items = [], defects = [] } = list.query.data ?? {};
  const isOpen = (one: QualityRequirementCoverage) => !!filter.code || (chosen[one.code] ?? (items.length <= 3 || needsALook(one)));
  const anyOpen = items.some(isOpen);
  const columns = [t('Requirement and criterion', '需求与验收标准'), t('Scenario', '场景'), t('Case', '用例'), t('Result', '结果'), t('Defect', '缺陷')];
  return (
    <>
      <RequirementFilters filter={filter}>
        {items.length > 0 && !filter.code && (
          <Button onClick={() => choose({ ...chosen, ...Object.fromEntries(items.map(({ code }) => [code, !anyOpen])) })}>
            {anyOpen ? t('Collapse all', '全部折叠') : t('Expand all', '全部展开')}
          </Button>
        )}
      </RequirementFilters>
      {items.length > 0 && <div className="g-columns" aria-hidden>{columns.map((name) => <span key={name}>{name}</span>)}</div>}
      <PagedList {...list} rowKey="code">
        {(one) => (
          <Branch
            requirement={one} defects={defects} focused={!!filter.code} open={isOpen(one)}
            toggle={() => choose({ ...chosen, [one.code]: !isOpen(one) })}
          />
        )}
      </PagedList>
      {items.length > 0 && <Legend />}
    </>
  );
}
