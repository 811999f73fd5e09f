import { Alert, Segmented } from 'antd';
import { Link } from 'react-router';
import { api } from '../../../api/client';
import type { Run } from '../../../api/schema.gen';
import { Duration, ErrorAlert, Loading, StatusTag, useFilters, useProject, useText } from '../../../ui';
import { useRefetchOn } from '../follow';
import { hasEnded, nameOf, pathOf } from '../model';
import { Attempt } from './Attempt';
import './instance.css';
import { GivenVerdict } from './Verdict';

export function InstancePane({ run, number }: { run: Run; number: number }) {
  const t = useText();
  const { to } = useProject();
  const filters = useFilters();
  const query = api.useQuery('get', '/projects/{project}/runs/{run}/instances/{number}', { params: { path: { ...pathOf(run), number } } });
  const instance = query.data;
  useRefetchOn(instance && hasEnded(instance) && !hasEnded(run) ? undefined : run.revision, query, 150);
  if (!instance) return <div className="instance">{query.error ? <ErrorAlert error={query.error} retry={query.refetch} /> : <Loading />}</div>;

  const attempts = [...new Set(instance.steps.map(({ attempt }) => attempt))];
  const attempt = attempts.find((one) => one === Number(filters.get('attempt'))) ?? (instance.attempt || attempts[0] || 0);
  const leftovers = instance.cleanup === 'FAILED' ? t('Cleanup did not succeed, so test data may be left behind.', '清理未能完成，可能留下了测试数据。')
    : instance.cleanup === 'NOT_RUN' && instance.steps.some(({ phase, status }) => phase !== 'login' && status !== 'NOT_RUN')
      && t('Cleanup did not run, so test data may be left behind.', '清理没有执行，可能留下了测试数据。');
  return (
    <article className="instance stack" aria-label={nameOf(t, instance)}>
      <header>
        <div className="heading">
          <h2>{nameOf(t, instance)}</h2>
          <StatusTag status={instance.status} />
          {instance.case_id && <Link to={to(`/cases/${instance.case_id}`)}>{t('Open case', '打开用例')}</Link>}
        </div>
        <div className="muted">
          {[instance.file, instance.case_version && t(`version ${instance.case_version}`, `版本 ${instance.case_version}`), instance.priority, ...instance.covers]
            .filter(Boolean).join(' · ')}
          {hasEnded(instance) && instance.attempt > 0 && <> · <Duration ms={instance.duration_ms} /></>}
        </div>
      </header>
      {instance.skip && <Alert type="info" showIcon title={t(`Skipped: ${instance.skip}`, `已跳过：${instance.skip}`)} />}
      {leftovers && <Alert type="warning" showIcon title={leftovers} />}
      {instance.review && <GivenVerdict review={instance.review} />}
      {attempts.length > 1 && (
        <div>
          <Segmented
            aria-label={t('Attempt', '尝试')} value={attempt}
            onChange={(next) => filters.set({ instance: number, attempt: next, step: null, page: filters.get('page') })}
            options={attempts.map((value) => ({ value, label: t(`Attempt ${value}`, `第 ${value} 次尝试`) }))}
          />
        </div>
      )}
      <Attempt key={attempt} run={run} instance={instance} attempt={attempt} />
    </article>
  );
}
