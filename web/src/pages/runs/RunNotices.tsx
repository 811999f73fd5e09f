import { Alert, Button } from 'antd';
import dayjs from 'dayjs';
import { api } from '../../api/client';
import type { Instance, Question, Run } from '../../api/schema.gen';
import { RoleButton, useFilters, useText } from '../../ui';
import { useRefetchOn } from './follow';
import { FailureCard } from './instance/FailureCard';
import { hasEnded, nameOf, pathOf } from './model';

/** What the reader must know of a run as a whole, or do for it. */
export function RunNotices({ run }: { run: Run }) {
  const t = useText();
  const by = run.stopped_by;
  return (
    <>
      {run.status === 'QUEUED' && (
        <Alert
          type="info" showIcon
          title={t(`Number ${run.place ?? 1} in the queue. It starts when a slot is free.`, `排在队列第 ${run.place ?? 1} 位，有空闲槽位后即开始。`)}
        />
      )}
      {run.stops > 0 && !hasEnded(run) && <Alert type="info" showIcon title={t('Stopping: cases that had begun are cleaning up.', '正在停止：已开始的用例正在清理。')} />}
      {run.status === 'CANCELLED' && by && <Alert type="info" showIcon title={t(`${by} stopped this run.`, `${by} 停止了本次运行。`)} />}
      {run.status === 'INTERRUPTED' && !run.failure && (
        <Alert
          type="warning" showIcon title={t('This run was cut short, and its cleanup did not run', '本次运行意外中断，清理步骤没有执行')}
          description={t(
            'An action that had begun may or may not have happened, and test data may be left behind. Nothing is replayed by itself.',
            '已开始的操作可能已生效，也可能没有，并可能留下了测试数据。系统不会自动重放。',
          )}
        />
      )}
      {run.failure && <FailureCard failure={run.failure} status={run.status} />}
      {hasEnded(run) ? run.counts.blocked > 0 && <Unreviewed run={run} /> : <Questions run={run} />}
    </>
  );
}

function Unreviewed({ run }: { run: Run }) {
  const t = useText();
  const filters = useFilters();
  const query = api.useQuery('get', '/projects/{project}/runs/{run}/instances', { params: { path: pathOf(run), query: { unreviewed: true, limit: 1 } } });
  const [total, next] = [query.data?.total, query.data?.items[0]];
  if (!next) return null;
  return (
    <Alert
      type="warning" showIcon title={t(`${total === 1 ? '1 case awaits' : `${total} cases await`} a person's verdict.`, `${total} 个用例等待人工判定。`)}
      action={<Button size="small" onClick={() => filters.set({ instance: next.number })}>{t('Review next', '判定下一个')}</Button>}
    />
  );
}

function Questions({ run }: { run: Run }) {
  const params = { path: pathOf(run), query: { status: ['WAITING_HUMAN'], limit: 16 } };
  const query = api.useQuery('get', '/projects/{project}/runs/{run}/instances', { params });
  useRefetchOn(run.revision, query, 500);
  return query.data?.items.map((instance) => instance.question && (
    <Asked key={`${instance.number}/${instance.question.attempt}/${instance.question.step}`} run={run} instance={instance} question={instance.question} />
  ));
}

function Asked({ run, instance, question }: { run: Run; instance: Instance; question: Question }) {
  const t = useText();
  const mutation = api.useMutation('post', '/projects/{project}/runs/{run}/instances/{number}/answer');
  const answer = (done: boolean) =>
    mutation.mutate({ params: { path: { ...pathOf(run), number: instance.number } }, body: { attempt: question.attempt, step: question.step, done } });
  const sent = mutation.isPending || mutation.isSuccess;
  const [name, until] = [nameOf(t, instance), dayjs(question.deadline).format('HH:mm:ss')];
  return (
    <Alert
      type="warning" showIcon title={question.message} description={t(`“${name}” waits for a person until ${until}.`, `“${name}”正在等待人工操作，截止 ${until}。`)}
      action={
        <div className="row">
          <RoleButton need="tester" disabled={sent} onClick={() => answer(false)}>{t('It cannot be done', '无法完成')}</RoleButton>
          <RoleButton need="tester" type="primary" disabled={sent} onClick={() => answer(true)}>{t('Done, go on', '已完成，继续')}</RoleButton>
        </div>
      }
    />
  );
}
