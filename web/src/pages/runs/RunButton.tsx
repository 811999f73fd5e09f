import { CaretRightOutlined } from '@ant-design/icons';
import type { ButtonProps } from 'antd';
import { useState } from 'react';
import { api } from '../../api/client';
import type { RunStart } from '../../api/schema.gen';
import { plural, RoleButton, useProject, useText } from '../../ui';
import { StartDialog } from './StartDialog';

interface Props extends Pick<ButtonProps, 'type' | 'size' | 'disabled' | 'children'> {
  /** With neither cases nor a filter, every approved case runs. */
  cases?: number[];
  filter?: RunStart['filter'];
  /** Run each case as it is now, even if that version is not approved. Chosen cases do, unless this is false. */
  drafts?: boolean;
  /** Of the run. */
  title?: string;
  /** What the dialog begins with. */
  environment?: number;
  build?: string;
}

export function RunButton({ cases, filter, drafts = !!cases, title, environment, build, children, disabled, ...button }: Props) {
  const t = useText();
  const { path } = useProject();
  const [asking, setAsking] = useState(false);
  const start = api.useMutation('post', '/projects/{project}/runs', { meta: { inline: true } });
  const filtered = Object.values(filter ?? {}).some(Boolean);
  const what = cases ? t(plural(cases.length, 'case'), `${cases.length} 个用例`)
    : filtered ? t('Cases that match the filter', '符合筛选条件的用例')
    : drafts ? t('All cases', '全部用例') : t('All approved cases', '全部已批准的用例');
  const versions = drafts ? t('as last saved, drafts included', '按最近保存的版本运行，包括草稿') : t('as last approved', '按最近批准的版本运行');
  return (
    <>
      <RoleButton need="tester" icon={<CaretRightOutlined />} disabled={disabled || cases?.length === 0} onClick={() => setAsking(true)} {...button}>
        {children ?? t('Run', '运行')}
      </RoleButton>
      {asking && (
        <StartDialog
          title={t('New run', '新建运行')} environment={environment} build={build} close={() => setAsking(false)}
          start={(settings) => start.mutateAsync({
            params: { path }, body: { ...settings, title: [...(title ?? (cases ? '' : what))].slice(0, 200).join(''), cases, filter, drafts },
          })}
        >
          {title ?? what}{t(', ', '，')}{versions}
        </StartDialog>
      )}
    </>
  );
}
