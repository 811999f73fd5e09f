import { Alert, Button, Modal } from 'antd';
import { useMemo, useState } from 'react';
import { useText } from '../../../ui';
import { combine } from './combine';
import { Diff, stillModal } from './Diff';
import { asEdited } from './useDraft';

interface Props {
  theirs: { text: string; version: number; by: string };
  mine: string;
  /** The text that both began with. */
  base: string;
  saving: boolean;
  onEdit: (text: string) => void;
  onSave: () => void;
  onTakeTheirs: () => void;
  onClose: () => void;
}

/** Someone else saved first. Their text stands beside the user's, which can take their changes before it is saved. */
export function Conflict({ theirs, mine, base, saving, onEdit, onSave, onTakeTheirs, onClose }: Props) {
  const t = useText();
  const [combinations, setCombinations] = useState(0);
  const both = useMemo(() => combine(base, mine, asEdited(theirs.text)), [base, mine, theirs.text]);
  const takeBoth = both !== null && both !== mine && (
    <Button size="small" type="primary" onClick={() => (onEdit(both), setCombinations(combinations + 1))}>{t('Combine both', '合并双方修改')}</Button>
  );
  const advice = both === mine ? t('The right side holds both of your changes.', '右侧已包含双方的修改。')
    : takeBoth ? t('You changed different lines, so both changes can be kept.', '你们修改的是不同的行，可以都保留。')
    : t('Take their changes with the arrows, or edit the right side. Their version stays in the history.', '可以用箭头采用对方的修改，或直接编辑右侧。对方的版本会保留在历史中。');
  return (
    <Modal
      open width="min(1120px, 94vw)" title={t(`${theirs.by} saved a change while you were editing`, `你编辑期间，${theirs.by} 保存了修改`)} onCancel={onClose}
      mask={{ closable: false }} {...stillModal}
      footer={[
        <Button key="theirs" danger onClick={onTakeTheirs} style={{ float: 'left' }}>{t('Discard mine', '放弃我的修改')}</Button>,
        <Button key="back" onClick={onClose}>{t('Keep editing', '继续编辑')}</Button>,
        <Button key="save" type={takeBoth ? 'default' : 'primary'} loading={saving} onClick={onSave}>{t('Save the right side', '保存右侧内容')}</Button>,
      ]}
    >
      <div className="stack dialog-body">
        <Alert type={both === mine ? 'info' : 'warning'} showIcon title={t('Yours is not saved yet. ', '你的修改尚未保存。') + advice} action={takeBoth} />
        <Diff
          key={combinations} left={{ label: t(`Theirs, version ${theirs.version}`, `对方的（版本 ${theirs.version}）`), text: theirs.text }}
          right={{ label: t('Yours', '你的'), text: mine }} onChange={onEdit}
        />
      </div>
    </Modal>
  );
}
