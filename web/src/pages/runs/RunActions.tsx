import { DownloadOutlined, ReloadOutlined, StopOutlined } from '@ant-design/icons';
import { Button, Dropdown, Tooltip, type ButtonProps } from 'antd';
import { useState } from 'react';
import { api, apiUrl } from '../../api/client';
import type { Run } from '../../api/schema.gen';
import { capitalized, RoleButton, useConfirm, useText, type Words } from '../../ui';
import { addressOf, hasEnded, passedOf, pathOf } from './model';
import { StartDialog } from './StartDialog';

export function RunActions({ run }: { run: Run }) {
  return hasEnded(run) ? <><Export run={run} /><Again run={run} /></> : <Stop run={run} />;
}

function Stop({ run }: { run: Run }) {
  const t = useText();
  const confirm = useConfirm();
  const mutation = api.useMutation('post', '/projects/{project}/runs/{run}/stop');
  const request = { params: { path: pathOf(run) } };
  if (run.status === 'QUEUED') {
    return <RoleButton need="tester" danger loading={mutation.isPending} onClick={() => mutation.mutate(request)}>{t('Cancel run', '取消运行')}</RoleButton>;
  }
  const question = run.stops === 0 ? {
    title: t('Stop this run?', '停止本次运行？'), verb: t('Stop run', '停止运行'),
    content: t('Cases that have begun still clean up. The rest are cancelled.', '已开始的用例仍会执行清理，其余用例将被取消。'),
  } : {
    title: t('End the cleanup too?', '连清理也一并终止？'), verb: t('End cleanup', '终止清理'),
    content: t('Test data may be left behind.', '可能会留下测试数据。'),
  };
  return (
    <RoleButton
      need="tester" danger icon={<StopOutlined />} disabled={run.stops > 1}
      onClick={() => confirm({ ...question, action: () => mutation.mutateAsync(request) })}
    >
      {run.stops === 0 ? t('Stop', '停止') : t('Stop now', '立即停止')}
    </RoleButton>
  );
}

function Export({ run }: { run: Run }) {
  const t = useText();
  const file = (name: string, label: string) => ({ key: name, label: <a href={apiUrl(`${addressOf(run)}/${name}`)} download>{label}</a> });
  const items = [
    file('report.html', t('HTML report', 'HTML 报告')),
    file('junit.xml', 'JUnit XML'),
    file('folder.zip', t('Whole folder, with evidence', '完整目录（含证据）')),
  ];
  return (
    <Tooltip title={run.last_hash ? undefined : t('The run ended before it had a record.', '本次运行在生成记录之前就已结束。')}>
      <Dropdown trigger={['click']} menu={{ items }} disabled={!run.last_hash}>
        <Button icon={<DownloadOutlined aria-hidden />}>{t('Export', '导出')}</Button>
      </Dropdown>
    </Tooltip>
  );
}

function Again({ run }: { run: Run }) {
  const t = useText();
  const [which, setWhich] = useState<'all' | 'rest'>();
  const params = { path: pathOf(run) };
  const again = api.useMutation('post', '/projects/{project}/runs/{run}/again', { meta: { inline: true } });
  const outlook = api.useQuery('get', '/projects/{project}/runs/{run}/again', { params });
  const { refusal, rest_refusal: restRefusal, build } = outlook.data ?? {};
  const passed = passedOf(run.counts);
  const labels = { all: t('Run again', '再次运行'), rest: t('Rerun what did not pass', '重跑未通过的用例') };
  const button = (name: keyof typeof labels, why: Words | undefined, look?: ButtonProps) => (
    <Tooltip title={capitalized(t(why))}>
      <span>
        <RoleButton need="tester" {...look} disabled={!!why || outlook.isPending} onClick={() => (void outlook.refetch(), setWhich(name))}>
          {labels[name]}
        </RoleButton>
      </span>
    </Tooltip>
  );
  return (
    <>
      {passed > 0 && passed < run.counts.total && button('rest', restRefusal)}
      {button('all', refusal, { type: 'primary', icon: <ReloadOutlined /> })}
      {which && (
        <StartDialog
          title={labels[which]} environment={run.environment_id} build={build} close={() => setWhich(undefined)}
          start={({ environment_id: environment, options }) => {
            // The label that was only kept is left to the server, which drops it if another build has come meanwhile.
            const kept = environment === run.environment_id && options.build === build;
            const labelled = { options: kept ? { ...options, build: undefined } : options, no_build: !options.build };
            return again.mutateAsync({ params, body: { environment_id: environment, ...labelled, only_not_passed: which === 'rest' } });
          }}
        >
          {t('The cases and the environment are taken as they are now.', '用例和环境均以当前内容为准。')}
          {run.build && run.environment_id && !build
            && t(` Another build has been tested there since ${run.build}, so that label is not kept.`, `在 ${run.build} 之后，该环境测试过其他构建，因此不再沿用这个标签。`)}
        </StartDialog>
      )}
    </>
  );
}
