import { DeleteOutlined, LockOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Checkbox, Form, Input, Tag, type FormRule } from 'antd';
import { useDenied, useText } from '../../ui';
import { useRequired } from '../../ui/forms';
import { isRepeated, type Pair } from './environmentValues';

export function ProtectedTag() {
  return <Tag color="warning" icon={<LockOutlined aria-hidden />}>{useText()('Protected', '受保护')}</Tag>;
}

export function BasicInputs({ autoFocus }: { autoFocus?: boolean }) {
  const t = useText();
  const required = useRequired();
  const locked = !!useDenied('administrator');
  return (
    <>
      <Form.Item name="name" label={t('Name', '名称')} rules={[required]}>
        <Input autoFocus={autoFocus} autoComplete="off" maxLength={100} placeholder={t('Such as staging', '例如：测试环境')} />
      </Form.Item>
      <Form.Item name="web_url" label={t('Web URL', '网页 URL')}>
        <Input disabled={locked} placeholder={t('Such as https://staging.example.com', '例如 https://staging.example.com')} />
      </Form.Item>
      <Form.Item name="api_url" label={t('API URL', '接口 URL')}>
        <Input disabled={locked} placeholder={t('The same as the web URL', '与网页 URL 相同')} />
      </Form.Item>
    </>
  );
}

export function ProtectedInput() {
  const t = useText();
  const locked = !!useDenied('administrator');
  const meaning = t('Forbids generated writes and fault injection. Use it for production.', '禁止自动生成的写操作和故障注入，适用于生产环境。');
  return (
    <Form.Item name="protected" valuePropName="checked" extra={meaning}><Checkbox disabled={locked}>{t('Protected', '受保护')}</Checkbox></Form.Item>
  );
}

interface PairsProps {
  field: 'headers' | 'vars';
  /** Of one pair: "Header". */
  noun: string;
  adding: string;
  example: Pair;
}

/** Rows of a name and a value. */
export function PairsInput({ field, noun, adding, example }: PairsProps) {
  const t = useText();
  const required = useRequired();
  const once: FormRule = (form) => ({
    validator: (_, name: string) => (isRepeated(form.getFieldValue(field) as Pair[], name, field) ? Promise.reject(new Error()) : Promise.resolve()),
    message: t('This name is used twice.', '名称重复。'),
  });
  return (
    <Form.List name={field}>
      {(rows, { add, remove }) => (
        <>
          {rows.map(({ key, name: row }) => (
            <div key={key} className="pair">
              <Form.Item name={[row, 'name']} rules={[required, once]}>
                <Input aria-label={t(`${noun} ${row + 1} name`, `${noun} ${row + 1} 的名称`)} placeholder={example.name} />
              </Form.Item>
              <Form.Item name={[row, 'value']}>
                <Input.TextArea autoSize aria-label={t(`${noun} ${row + 1} value`, `${noun} ${row + 1} 的值`)} placeholder={example.value} />
              </Form.Item>
              <Button
                type="text" icon={<DeleteOutlined aria-hidden />} onClick={() => remove(row)}
                aria-label={t(`Remove ${noun.toLowerCase()} ${row + 1}`, `删除${noun} ${row + 1}`)}
              />
            </div>
          ))}
          <Button type="dashed" icon={<PlusOutlined aria-hidden />} onClick={() => add({ name: '', value: '' })}>{adding}</Button>
        </>
      )}
    </Form.List>
  );
}
