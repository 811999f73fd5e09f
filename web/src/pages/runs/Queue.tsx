import { Alert, Button, Popover } from 'antd';
import { Link } from 'react-router';
import { api } from '../../api/client';
import type { Queue } from '../../api/schema.gen';
import { plural, RoleButton, Time, useProject, useText } from '../../ui';
import { addressOf, titleOf } from './model';
import { RunStatus } from './RunStatus';

/** The server's slots, and on a click this project's runs that hold one or wait for one. */
export function Slots({ queue }: { queue: Queue }) {
  const t = useText();
  const { to } = useProject();
  const { slots, busy, queued, runs } = queue;
  const others = busy + queued - runs.length;
  const list = (
    <div className="queue-list">
      {runs.map((run) => (
        <div key={run.id}>
          <Link to={run.proof ? to('/cases') : addressOf(run)}>{run.proof ? t('Proof: ', '证明：') : `#${run.id} `}{titleOf(t, run)}</Link>
          <RunStatus run={run} />
        </div>
      ))}
      {others > 0 && <div className="muted">{t(`${plural(others, 'run')} of other projects`, `其他项目的运行 ${others} 个`)}</div>}
      <div className="muted">{t('Each run or proof takes one slot, or waits its turn.', '每次运行或证明占用一个槽位，槽位用完后依次排队。')}</div>
    </div>
  );
  return (
    <Popover trigger="click" placement="bottomRight" title={t('Queue', '队列')} content={list}>
      <Button type="text" className="slots">
        {slots <= 16 && <span aria-hidden>{Array.from({ length: slots }, (_, i) => <i key={i} className={i < busy ? 'busy' : undefined} />)}</span>}
        {t(`${busy} of ${plural(slots, 'slot')} in use`, `槽位 ${busy} / ${slots}`)}
        {queued > 0 && t(` · ${queued} queued`, ` · ${queued} 个排队中`)}
      </Button>
    </Popover>
  );
}

export function Quarantined({ queue }: { queue: Queue }) {
  const t = useText();
  const { path, to } = useProject();
  const recheck = api.useMutation('post', '/projects/{project}/queue/recheck');
  const count = queue.quarantine.length;
  if (count === 0) return null;
  return (
    <Alert
      type="warning" showIcon title={t(`The resources of ${plural(count, 'run')} are quarantined`, `${count} 次运行的资源已被隔离`)}
      action={
        <RoleButton need="tester" size="small" loading={recheck.isPending} onClick={() => recheck.mutate({ params: { path } })}>
          {t('Check again', '重新检查')}
        </RoleButton>
      }
      description={
        <>
          {t('A browser or a folder could not be confirmed gone. Other runs go on, and never use it.', '无法确认浏览器或目录已被清除。其他运行照常进行，且不会使用这些资源。')}
          {t(' End the process or remove the folder named here, and the quarantine lifts.', '结束下列进程或删除下列目录后，隔离即会解除。')}
          {queue.quarantine.map((one) => (
            <div key={one.run_key}>
              {one.proof ? t('A proof', '一次证明') : <Link to={to(`/runs/${one.run_id}`)}>{t(`Run #${one.run_id}`, `运行 #${one.run_id}`)}</Link>}
              {' '}<code>{one.reason}</code>
              <span className="muted"> · {t('last checked', '上次检查')} <Time at={one.checked_at} exact /></span>
            </div>
          ))}
        </>
      }
    />
  );
}
