import { Form, Input, Radio, Typography } from 'antd';
import { useState } from 'react';
import { Link } from 'react-router';
import { api } from '../../api/client';
import type { Cockpit, Decision } from '../../api/schema.gen';
import { RoleButton, statusText, Time, useConfirm, useText } from '../../ui';
import { FormDialog, useRequired } from '../../ui/forms';
import { addressOf, doneOf } from '../runs/model';
import { RunButton } from '../runs/RunButton';
import { CountsBar } from '../runs/RunStatus';
import { Advice, reasonsOf, toneOf } from './Advice';
import { fraction, SmallCount, toned } from './parts';
import { buildName, useScope } from './scope';

const overridePath = '/projects/{project}/builds/{build}/override';

function OverrideDialog({ cockpit, onClose }: { cockpit: Cockpit; onClose: () => void }) {
  const [t, required, { path }] = [useText(), useRequired(), useScope()];
  const [{ gate, build }] = useState(cockpit); // the decision is on what was read, whatever arrives while it is typed
  const decide = api.useMutation('put', overridePath, { meta: { inline: true } });
  return (
    <FormDialog<Omit<Decision, 'grounds'>>
      title={t(`Override the gate of ${buildName(t, build)}`, `人工决定：${buildName(t, build)}`)} verb={t('Record decision', '记录决定')} onClose={onClose}
      initial={{ advice: gate.gate === 'PASS' ? 'HOLD' : 'RELEASE' }}
      submit={(values) => decide.mutateAsync({ params: { path: { ...path, build: build.id } }, body: { ...values, grounds: gate.grounds } })}
    >
      <p className="muted">{t(gate.summary)}</p>
      <Form.Item
        name="advice" label={t('Your decision', '你的决定')}
        extra={t('A release lapses if the findings change. A hold stands until it is withdrawn.', '门禁发现的问题一旦变化，发布决定即失效；暂缓决定在撤回前一直有效。')}
      >
        <Radio.Group options={[{ value: 'RELEASE', label: t('Release', '发布') }, { value: 'HOLD', label: t('Hold', '暂缓') }]} />
      </Form.Item>
      <Form.Item
        name="reason" label={t('Reason', '理由')} rules={[{ ...required, whitespace: true }]}
        extra={t('It is recorded with your name.', '理由将连同你的名字一起记录。')}
      >
        <Input.TextArea autoFocus rows={3} maxLength={2000} />
      </Form.Item>
    </FormDialog>
  );
}

function OverrideButton({ cockpit }: { cockpit: Cockpit }) {
  const [t, confirm, { path }] = [useText(), useConfirm(), useScope()];
  const [open, setOpen] = useState(false);
  const withdraw = api.useMutation('delete', overridePath);
  const ask = () => confirm({
    title: t('Withdraw the override?', '撤回人工决定？'), content: t('The gate’s own advice will stand again.', '将恢复门禁本身的建议。'),
    verb: t('Withdraw it', '确认撤回'),
    action: () => withdraw.mutateAsync({ params: { path: { ...path, build: cockpit.build.id } } }),
  });
  return (
    <>
      <RoleButton need="administrator" onClick={cockpit.gate.override ? ask : () => setOpen(true)}>
        {cockpit.gate.override ? t('Withdraw override', '撤回决定') : t('Override', '人工决定')}
      </RoleButton>
      {open && <OverrideDialog cockpit={cockpit} onClose={() => setOpen(false)} />}
    </>
  );
}

function Outcomes({ cockpit: { outcomes: o, open_defects: defects } }: { cockpit: Cockpit }) {
  const [t, { link }] = [useText(), useScope()];
  const cases = (status: string) => link('cases', { status });
  const figures: [count: number, label: string, to: string, always?: boolean][] = [
    [o.passed, t('passed', '通过'), cases('PASSED'), true],
    [o.passed_with_recovery, t('recovered', '恢复后通过'), cases('PASSED_WITH_RECOVERY')],
    [o.failed, t('failed', '失败'), cases('FAILED'), true],
    [o.blocked, t('blocked', '阻塞'), cases('BLOCKED')],
    [o.cancelled + o.interrupted, t('cut short', '中断'), link('cases', { rule: 'interrupted' })],
    [o.no_result + o.skipped, t('no result', '无结果'), link('cases', { rule: 'no-result' })],
    [o.proven, t('proven', '已证明'), link('cases', { proof: 'PROVEN' }), true],
    [o.weak, t('weak', '弱用例'), link('cases', { proof: 'WEAK' })],
    [o.flaky, t('flaky', '不稳定'), link('flaky'), true],
    [defects, t(defects === 1 ? 'open defect' : 'open defects', '未解决缺陷'), link('defects', { status: 'open' }), true],
  ];
  return (
    <footer>
      {figures.map(([count, label, to, always]) => (count > 0 || always) && <SmallCount key={to} count={count} label={label} to={to} />)}
    </footer>
  );
}

/** The build's first run that has not ended, whose results count once it does. */
function UnderWay({ build }: { build: number }) {
  const [t, { path }] = [useText(), useScope()];
  const run = api.useQuery('get', '/projects/{project}/queue', { params: { path } }).data?.runs.find((one) => one.build_id === build);
  if (!run) return null;
  const done = fraction({ part: doneOf(run.counts), of: run.counts.total });
  return (
    <Link className="q-under-way" to={addressOf(run)}>
      <small>{t(`Run #${run.id}`, `运行 #${run.id}`)} · {run.status === 'RUNNING' ? done : t(statusText(run.status))}</small>
      <CountsBar counts={run.counts} />
    </Link>
  );
}

export function Verdict({ cockpit }: { cockpit: Cockpit }) {
  const t = useText();
  const { gate, build, outcomes } = cockpit;
  const symbol = (expanded: boolean) => (expanded ? t('Less', '收起') : t('More', '展开'));
  return (
    <section className="panel q-verdict" aria-label={t('Can we release?', '能否发布？')} style={toned(toneOf(gate))}>
      <header>
        <div>
          <h2>
            {t('Can we release?', '能否发布？')}
            {build.id > 0 && (
              <span> · {gate.override ? t('decided ', '决定于 ') : t('last run ', '最近运行 ')}<Time at={gate.override?.at ?? build.last_run_at} /></span>
            )}
            <UnderWay build={build.id} />
          </h2>
          <Advice gate={gate} />
        </div>
        <div className="row">
          {outcomes.total > 0 && <RunButton type={build.id ? 'default' : 'primary'} environment={build.environment_id} build={build.label} />}
          {build.id > 0 && <OverrideButton cockpit={cockpit} />}
        </div>
      </header>
      <Typography.Paragraph ellipsis={{ rows: 5, expandable: 'collapsible', symbol }}>{reasonsOf(t, gate)}</Typography.Paragraph>
      <Outcomes cockpit={cockpit} />
    </section>
  );
}
