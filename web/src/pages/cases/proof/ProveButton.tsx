import { SafetyCertificateOutlined } from '@ant-design/icons';
import type { ButtonProps } from 'antd';
import { useState } from 'react';
import { api } from '../../../api/client';
import type { ProofStart } from '../../../api/schema.gen';
import { plural, RoleButton, useProject, useText } from '../../../ui';
import { StartDialog } from '../../runs/StartDialog';

interface Props extends Pick<ProofStart, 'cases' | 'filter' | 'title'>, Pick<ButtonProps, 'size' | 'disabled' | 'children'> {
  /** Prove the approved versions in place of the latest. */
  approved?: boolean;
  onStarted?: () => void;
}

export function ProveButton({ cases, filter, title, approved, onStarted, children, ...button }: Props) {
  const t = useText();
  const { path } = useProject();
  const [asking, setAsking] = useState(false);
  const start = api.useMutation('post', '/projects/{project}/proofs', { meta: { inline: true } });
  const what = title ?? (cases ? t(plural(cases.length, 'case'), `${cases.length} 个用例`) : t('Cases that match the filter', '符合筛选条件的用例'));
  const versions = approved ? t('as last approved', '按最近批准的版本') : t('as last saved', '按最近保存的版本');
  return (
    <>
      <RoleButton need="tester" icon={<SafetyCertificateOutlined />} onClick={() => setAsking(true)} {...button}>{children ?? t('Prove', '证明')}</RoleButton>
      {asking && (
        <StartDialog
          proof title={t('Can it fail?', '它能失败吗？')} close={() => setAsking(false)}
          start={async (settings) => {
            const body = { ...settings, title: [...(title ?? '')].slice(0, 200).join(''), cases, filter, drafts: !approved };
            const job = await start.mutateAsync({ params: { path }, body });
            onStarted?.();
            return job;
          }}
        >
          {what}{t(', ', '，')}{versions}
          {t(
            '. Each case runs several times with faults injected, and writes what it always writes. These runs enter no history.',
            '。每个用例会在注入故障的情况下运行多次，并照常写入数据。这些运行不计入历史。',
          )}
        </StartDialog>
      )}
    </>
  );
}
