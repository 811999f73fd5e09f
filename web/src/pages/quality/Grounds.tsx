import { ExclamationCircleFilled, StopFilled } from '@ant-design/icons';
import { Table } from 'antd';
import { Link } from 'react-router';
import type { Cockpit, QualityFinding } from '../../api/schema.gen';
import { capitalized, LookTag, plural, useText, type Look } from '../../ui';
import { Card, number, Quiet } from './parts';
import { ruleLink, ruleName, rules } from './rules';
import { useScope } from './scope';

export const effectLooks: Record<QualityFinding['gate'], Look> = {
  BLOCK: ['bad', StopFilled, 'Blocks', '阻断'],
  WARN: ['warn', ExclamationCircleFilled, 'Warns', '警告'],
};

const room = 5;

/** The rules that do not hold. */
export function Grounds({ cockpit: { gate: { findings }, outcomes, coverage } }: { cockpit: Cockpit }) {
  const [t, scope] = [useText(), useScope()];
  const [all, hidden] = [Object.keys(rules).length, findings.length - room];
  const label = hidden > 0 ? t(`${hidden} more`, `另有 ${hidden} 条`) : t(`All ${all} rules`, `全部 ${all} 条规则`);
  return (
    <Card title={t('On what grounds', '判断依据')} span={4} more={{ to: scope.link('rules'), label }}>
      {findings.slice(0, room).map((finding) => (
        <Link key={finding.rule} className="q-line" to={ruleLink(scope, finding)} title={t(finding.text)}>
          <LookTag look={effectLooks[finding.gate]} iconOnly />
          <span className="q-cut">{ruleName(t, finding.rule)}</span> {finding.count > 0 && <b>{number(finding.count)}</b>}
        </Link>
      ))}
      {findings.length === 0 && <Quiet>{t('No rule blocks or warns.', '没有任何规则阻断或警告。')}</Quiet>}
      <footer>
        {t('Judged by ', '依据 ')}<Link to={scope.link('cases')}>{t(plural(outcomes.total, 'case'), `${outcomes.total} 个用例`)}</Link>{t(' and ', '和 ')}
        <Link to={scope.link('coverage')}>{t(plural(coverage.total.criteria, 'criterion', 'criteria'), `${coverage.total.criteria} 条验收标准`)}</Link>
      </footer>
    </Card>
  );
}

/** Every rule, with what it found. */
export function GateRules({ cockpit: { gate } }: { cockpit: Cockpit }) {
  const [t, scope] = [useText(), useScope()];
  const rows = Object.entries(rules).map(([rule, [signal]]) => ({ rule, signal, finding: gate.findings.find((one) => one.rule === rule) }));
  return (
    <>
      <p className="q-lead">
        {t('One rule that blocks gives Hold; otherwise one that warns asks a person. No diagnosis, flaky label or defect excuses a failure.',
          '任一阻断规则触发即暂缓发布；否则任一警告规则触发即需人工确认。诊断结论、不稳定标记和缺陷记录都不能为失败开脱。')}
      </p>
      <div className="panel">
        <Table
          size="middle" rowKey="rule" pagination={false} dataSource={rows.toSorted((a, b) => Number(!a.finding) - Number(!b.finding))}
          columns={[
            {
              title: t('Effect', '作用'), width: 120,
              render: (_, { signal, finding }) => {
                const [tone, ...rest] = effectLooks[signal];
                return <LookTag look={[finding ? tone : 'muted', ...rest]} />;
              },
            },
            { title: t('Rule', '规则'), width: 280, render: (_, { rule }) => ruleName(t, rule) },
            {
              title: t('In this build', '在此构建中'),
              render: (_, { finding }) => finding ? <Link to={ruleLink(scope, finding)}>{capitalized(t(finding.text))}</Link>
                : <span className="muted">{t('Nothing found', '未发现')}</span>,
            },
          ]}
        />
      </div>
    </>
  );
}
