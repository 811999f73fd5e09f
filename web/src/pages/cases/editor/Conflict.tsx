import { Alert, Button, Modal } from 'antd';
import { useText } from '../../../ui';
import { Diff } from './Diff';

interface Props {
  theirs: { text: string; version: number; by: string };
  mine: string;
  /** What becomes of their text if mine is saved. */
  note: string;
  saving: boolean;
  onEdit: (text: string) => void;
  onSave: () => void;
  onTakeTheirs: () => void;
  onClose: () => void;
}

/** Someone else saved first. Their text stands beside the user's, which can take their changes before it is saved. */
export function Conflict({ theirs, mine, note, saving, onEdit, onSave, onTakeTheirs, onClose }: Props) {
  const t = useText();
  return (
    <Modal
      open width="min(1120px, 94vw)" title={t(`${theirs.by} saved a change while you were editing`, `你编辑期间，${theirs.by} 保存了修改`)} onCancel={onClose}
      mask={{ closable: false }}
      footer={[
        <Button key="theirs" danger onClick={onTakeTheirs} style={{ float: 'left' }}>{t('Discard mine', '放弃我的修改')}</Button>,
        <Button key="back" onClick={onClose}>{t('Keep editing', '继续编辑')}</Button>,
        <Button key="save" type="primary" loading={saving} onClick={onSave}>{t('Save the right side', '保存右侧内容')}</Button>,
      ]}
    >
      <div className="stack dialog-body">
        <Alert
          type="warning" showIcon
          title={t('Yours is not saved yet. Take their changes with the arrows, or edit the right side. ', '你的修改尚未保存。可以用箭头采用对方的修改，或直接编辑右侧。') + note}
        />
        <Diff
          left={{ label: t(`Theirs, version ${theirs.version}`, `对方的（版本 ${theirs.version}）`), text: theirs.text }}
          right={{ label: t('Yours', '你的'), text: mine }} onChange={onEdit}
        />
      </div>
    </Modal>
  );
}
