import { FundOutlined, QuestionCircleOutlined, ThunderboltOutlined, WarningOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { Link, useNavigate } from 'react-router';
import type { Cockpit } from '../../api/schema.gen';
import { capitalized, EmptyState, LookTag, plural, useText, type Look, type Translate } from '../../ui';
import { Priority } from '../../ui/review';
import { ChangeCounts, TrendCard } from './Compare';
import { CoverageFigures, ratioOf } from './Coverage';
import { titleOf } from './Failures';
import { effectLooks, Grounds } from './Grounds';
import { Card, Count, fraction, number, Quiet, SmallCount, toned } from './parts';
import { ruleLink, ruleName } from './rules';
import { buildName, useScope } from './scope';
import { causeLooks, CauseTag, ConfidenceTag, directionLooks, keysOf, wordOf } from './tags';
import { Verdict } from './Verdict';

const room = 5;

/** What leaves the gate alone, and makes a pass say less. */
function doubtsOf(t: Translate, { outcomes: { flaky, weak, proven, total }, gate }: Cockpit, link: ReturnType<typeof useScope>['link']) {
  const unproven = total - proven - weak;
  return [
    {
      count: flaky, icon: ThunderboltOutlined, to: link('flaky'), title: t(plural(flaky, 'flaky case'), `${flaky} 个不稳定用例`),
      note: t('A pass that comes and goes is not effective coverage', '时有时无的通过不算有效覆盖'),
    },
    {
      count: weak - (gate.findings.find(({ rule }) => rule === 'weak')?.count ?? 0),
      icon: WarningOutlined, to: link('cases', { proof: 'WEAK' }), title: t(plural(weak, 'weak case'), `${weak} 个弱用例`),
      note: t('A weak case still passes under an injected fault', '弱用例在注入故障后仍然通过'),
    },
    {
      count: unproven, icon: QuestionCircleOutlined, to: link('cases', { proof: 'NONE' }),
      title: t(`${plural(unproven, 'case')} with no proof`, `${unproven} 个用例尚未证明`),
      note: t('A proof shows that a case fails when the product breaks', '证明可以确认产品出错时用例会失败'),
    },
  ].filter(({ count }) => count > 0);
}

/** Failures by cause, and the other findings: first what blocks. */
function Risks({ cockpit }: { cockpit: Cockpit }) {
  const [t, scope, { failures, gate }] = [useText(), useScope(), cockpit];
  const failing = failures.items.map((group, i) => {
    const [lead] = group.cases;
    const reach = group.count > 1 ? t(`${plural(group.count, 'case')}: `, `${group.count} 个用例：`) : '';
    return {
      key: `${group.key}/${i}`, blocks: lead?.priority === 'P0', mark: <Priority value={lead?.priority ?? ''} />, title: titleOf(t, group),
      note: group.defects.map(({ id }) => t(`Defect #${id} · `, `缺陷 #${id} · `)).join('')
        + reach + group.cases.map(({ name }) => name).join(t(', ', '、')),
      tag: <><CauseTag cause={group.diagnosis?.cause} />{group.diagnosis?.confidence === 'LOW' && <ConfidenceTag confidence="LOW" />}</>,
      to: scope.link('failures', { group: group.key }),
    };
  });
  const others = gate.findings.filter(({ rule }) => rule !== 'p0-failed' && rule !== 'failed').map((finding) => ({
    key: finding.rule, blocks: finding.gate === 'BLOCK', mark: <LookTag look={effectLooks[finding.gate]} iconOnly />,
    title: ruleName(t, finding.rule),
    note: capitalized(t(finding.text)), tag: null, to: ruleLink(scope, finding),
  }));
  const doubts = doubtsOf(t, cockpit, scope.link).map(({ icon: Icon, title, note, to }) => ({
    key: to, blocks: false, mark: <Icon aria-hidden className="muted" />, title, note, tag: null, to,
  }));
  const risks = [...failing, ...others, ...doubts].toSorted((a, b) => Number(b.blocks) - Number(a.blocks)).slice(0, room);
  const more = failures.total > 0 ? { to: scope.link('failures'), label: t(plural(failures.total, 'cause'), `${failures.total} 个失败原因`) } : undefined;
  return (
    <Card title={t('Biggest risks', '最大风险')} span={6} more={more}>
      {risks.map(({ key, mark, title, note, tag, to }) => (
        <Link key={key} className="q-line q-risk" to={to}>
          <span className="q-mark">{mark}</span>
          <div className="q-cut">
            <div className="q-cut" title={title}>{title}</div>
            <div className="row-note" title={note}>{tag}{note}</div>
          </div>
        </Link>
      ))}
      {risks.length === 0 && <Quiet>{t('The tests found no risk in this build.', '测试没有在此构建中发现风险。')}</Quiet>}
    </Card>
  );
}

function Unreliable({ cockpit: { coverage, unreliable } }: { cockpit: Cockpit }) {
  const [t, { link, to }] = [useText(), useScope()];
  const title = t('Coverage', '覆盖率');
  if (coverage.total.criteria === 0 && unreliable.total === 0) {
    return (
      <Card title={title} span={6}>
        <Quiet>
          {t('No requirement is approved, so coverage is not known.', '没有已批准的需求，无法得知覆盖率。')}
          <Link to={to('/requirements')}>{t('Add requirements', '添加需求')}</Link>
        </Quiet>
      </Card>
    );
  }
  const lacking = t(`${plural(unreliable.total, 'requirement lacks', 'requirements lack')} reliable coverage`, `${unreliable.total} 个需求缺少可靠覆盖`);
  const more = unreliable.total > 0 ? { to: link('coverage', { unreliable: true }), label: lacking }
    : { to: link('coverage'), label: t('Matrix', '覆盖矩阵') };
  return (
    <Card title={title} span={6} more={more}>
      <CoverageFigures tally={coverage.total} />
      {unreliable.items.map(({ code, title, priority, tally }) => (
        <Link key={code} className="q-line" to={link('graph', { code })}>
          <span className="q-mark"><Priority value={priority} /></span>
          <span className="q-cut" title={title}><span className="muted">{code}</span> {title}</span>
          <small>{tally.effective === tally.criteria && tally.criteria > 0 ? t('a case fails', '有用例失败')
            : t(`${fraction(ratioOf(tally, 'effective'))} effective`, `有效 ${fraction(ratioOf(tally, 'effective'))}`)}</small>
        </Link>
      ))}
      {unreliable.total === 0 && <Quiet>{t('Every criterion has a pass that can be believed.', '每条验收标准都有可信的通过结果。')}</Quiet>}
    </Card>
  );
}

function Causes({ cockpit: { outcomes } }: { cockpit: Cockpit }) {
  const [t, { link }] = [useText(), useScope()];
  const count = (cause: string) => outcomes.causes[cause] ?? 0;
  const rest = keysOf(causeLooks).slice(2).filter(count);
  const undiagnosed = outcomes.failed - Object.values(outcomes.causes).reduce((sum, one) => sum + one, 0);
  const short = ([tone, icon]: Look, en: string, zh: string): Look => [tone, icon, en, zh];
  return (
    <Card
      title={t('Whose failures', '失败归因')} span={4}
      more={{ to: link('cases', { status: 'FAILED' }), label: t(`${number(outcomes.failed)} failed`, `${outcomes.failed} 个失败`) }}
    >
      <div className="q-counts">
        <Count look={short(causeLooks.PRODUCT, 'The product’s', '产品')} count={count('PRODUCT')} to={link('failures', { cause: 'PRODUCT' })} />
        <Count
          look={short(causeLooks.ENVIRONMENT, 'The environment’s', '网络或环境')} count={count('ENVIRONMENT')}
          to={link('failures', { cause: 'ENVIRONMENT' })}
        />
      </div>
      <div className="q-split" aria-hidden>
        {keysOf(causeLooks).filter(count).map((cause) => <i key={cause} style={{ ...toned(causeLooks[cause][0]), flexGrow: count(cause) }} />)}
        {undiagnosed > 0 && <i style={{ ...toned('muted'), flexGrow: undiagnosed }} />}
      </div>
      <div className="q-others">
        {rest.map((cause) => <SmallCount key={cause} count={count(cause)} label={wordOf(t, causeLooks[cause])} to={link('failures', { cause })} />)}
        {undiagnosed > 0 && <SmallCount count={undiagnosed} label={t('Not diagnosed', '未诊断')} to={link('cases', { status: 'FAILED' })} />}
        {outcomes.blocked > 0 && <SmallCount count={outcomes.blocked} label={t('Blocked', '被阻塞')} to={link('cases', { status: 'BLOCKED' })} />}
        {rest.length + undiagnosed + outcomes.blocked === 0 && t('None is put down to the tests themselves.', '没有归因于测试本身的失败。')}
      </div>
    </Card>
  );
}

function Against({ cockpit: { against, comparison } }: { cockpit: Cockpit }) {
  const [t, { link }] = [useText(), useScope()];
  const title = against ? t(`Against ${buildName(t, against)}`, `对比 ${buildName(t, against)}`) : t('Against the last build', '对比上一个构建');
  return (
    <Card
      title={title} span={4} tag={<LookTag look={directionLooks[comparison.direction]} />}
      more={against && { to: link('compare'), label: t('Changes', '变化') }}
    >
      {against ? <ChangeCounts comparison={comparison} />
        : <Quiet>{t('There is no earlier build. Give the next run another build label.', '还没有更早的构建。请为下一次运行填写新的构建标签。')}</Quiet>}
    </Card>
  );
}

/** Everything that a release depends on, on one screen. */
export function Summary({ cockpit }: { cockpit: Cockpit }) {
  const [t, navigate, { to }] = [useText(), useNavigate(), useScope()];
  if (cockpit.build.id === 0 && (cockpit.outcomes.total === 0 || !cockpit.environment)) {
    return (
      <div className="panel">
        <EmptyState
          icon={<FundOutlined />} title={t('Nothing to judge yet', '还没有可供判断的内容')}
          description={t(
            'Once approved cases have run in an environment, this page says whether the build can be released, what is at risk, and why.',
            '已批准的用例在某个环境中运行之后，这里会告诉你构建能否发布、风险在哪里，以及判断依据。')}
          actions={<Button type="primary" onClick={() => void navigate(to())}>{t('Get to the first run', '完成首次运行')}</Button>}
        />
      </div>
    );
  }
  return (
    <div className="q-grid q-summary">
      <Verdict cockpit={cockpit} /><Grounds cockpit={cockpit} />
      <Risks cockpit={cockpit} /><Unreliable cockpit={cockpit} />
      <Causes cockpit={cockpit} /><Against cockpit={cockpit} /><TrendCard cockpit={cockpit} span={4} />
    </div>
  );
}
