import { Alert, Tabs } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import type { Failure, InstanceDetail, LoggedRequest, Run, Step } from '../../../api/schema.gen';
import { ErrorAlert, plural, useFilters, useText } from '../../../ui';
import { useRefetchOn } from '../follow';
import { hasEnded, pathOf, stepText } from '../model';
import { Diagnosis } from './Diagnosis';
import { FailureCard } from './FailureCard';
import { ConsoleLog, isConsoleError, isNetworkError, NetworkLog, Requests } from './Logs';
import { Curl, Screenshots } from './parts';
import { Steps } from './Steps';
import { VerdictForm } from './Verdict';

const isAbout = (failure: Failure) => (step: Step) => step.failure?.summary.en === failure.summary.en;

const readsResponse = /^ASSERT_(STATUS|HEADER|BODY|DURATION|JSON_PATH|JSON_SCHEMA|PAGE_API_CONSISTENCY)$/;

/** The request that a step sent, or whose response it checked. */
function requestBehind(step: Step, requests: LoggedRequest[]) {
  const last = requests.findLast(({ position }) => position > 0 && position <= step.position);
  return !step.reviewed_by && (last?.position === step.position || readsResponse.test(step.type)) ? last : undefined;
}

/** One try at an instance: why it did not pass, and then its steps and logs. */
export function Attempt({ run, instance, attempt }: { run: Run; instance: InstanceDetail; attempt: number }) {
  const t = useText();
  const pointed = Number(useFilters().get('step')) || undefined;
  const params = { path: { ...pathOf(run), number: instance.number }, query: { attempt } };
  const query = api.useQuery('get', '/projects/{project}/runs/{run}/instances/{number}/logs', { params });
  useRefetchOn(instance.revision, query, 500);
  const { requests = [], console: messages = [], network = [], damaged = [], left_out: leftOut = 0 } = query.data ?? {};

  const steps = instance.steps.filter((step) => step.attempt === attempt);
  const decides = attempt >= instance.attempt;
  const failure = (decides ? instance.failure : undefined) ?? steps.find((step) => step.failure)?.failure;
  const culprit = failure && steps.find(isAbout(failure));
  const open = decides && instance.unreviewed > 0 ? steps.filter((step) => step.reviewable) : [];
  const loose = decides ? instance.evidence : [];
  const request = culprit && requestBehind(culprit, requests);
  const shot = culprit && (
    <Screenshots
      run={run} evidence={culprit.evidence}
      label={open.length > 0 ? t('Screenshot at the manual check', '人工检查时的截图') : t('Screenshot of the failure', '失败时的截图')}
    />
  );
  const where = culprit && [t(`Step ${culprit.number ?? culprit.position}`, `第 ${culprit.number ?? culprit.position} 步`), stepText(t, culprit), culprit.page];

  const tab = (key: string, label: string, count: number, errors: number, children: ReactNode) => count === 0 ? [] : [{
    key, children,
    label: <>{label} <span className="muted">{count}</span>{errors > 0 && <span className="wrong"> · {t(plural(errors, 'error'), `${errors} 条出错`)}</span>}</>,
  }];
  const tabs = [
    ...tab('steps', t('Steps', '步骤'), steps.length, 0, <Steps run={run} steps={steps} culprit={culprit} pointed={pointed} />),
    ...tab('requests', t('Requests', '请求'), requests.length, 0, <Requests requests={requests} />),
    ...tab('console', t('Console', '控制台'), messages.length, messages.filter(isConsoleError).length, <ConsoleLog entries={messages} />),
    ...tab('network', t('Network', '网络'), network.length, network.filter(isNetworkError).length, <NetworkLog entries={network} />),
  ];
  return (
    <>
      {open.length > 0 ? <><VerdictForm run={run} instance={instance} steps={open} />{shot}</> : failure && (
        <FailureCard
          failure={failure} status={culprit?.status ?? instance.status} where={where?.filter(Boolean).join(' · ')} comparison={culprit?.comparison}
        >
          <Diagnosis run={run} instance={instance} />
          {request && <Curl request={request} />}
          {shot}
        </FailureCard>
      )}
      {open.length === 0 && !failure && <Diagnosis run={run} instance={instance} />}
      <Screenshots run={run} evidence={loose} label={t('Screenshot of the page', '页面截图')} />
      <ErrorAlert error={query.error} retry={query.refetch} />
      {damaged.length > 0 && <Alert type="warning" showIcon title={t('Missing, or not as recorded: ', '已丢失或与记录不符：') + damaged.join(', ')} />}
      {leftOut > 0 && <Alert type="info" showIcon title={t('The logs are too long to show whole. Export the folder for the rest.', '日志过长，未全部显示，其余内容请导出完整目录查看。')} />}
      {tabs.length > 0 ? <Tabs key={pointed} size="small" items={tabs} /> : !failure && (
        <div className="muted">{hasEnded(instance) ? t('No step ran.', '没有执行任何步骤。') : t('Its steps appear here once it starts.', '开始运行后，步骤会显示在这里。')}</div>
      )}
    </>
  );
}
