import { Form, Input } from 'antd';
import { useText } from '../../ui';
import { useRequired } from '../../ui/forms';

export function ProjectInputs({ autoFocus }: { autoFocus?: boolean }) {
  const t = useText();
  const required = useRequired();
  return (
    <>
      <Form.Item name="name" label={t('Name', '名称')} rules={[required]}><Input autoFocus={autoFocus} autoComplete="off" maxLength={100} /></Form.Item>
      <Form.Item name="description" label={t('Description', '描述')}>
        <Input.TextArea autoSize={{ minRows: 2, maxRows: 8 }} maxLength={2000} placeholder={t('Optional', '选填')} />
      </Form.Item>
    </>
  );
}
