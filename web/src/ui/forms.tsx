import { Button, Form, Input, Modal, type FormRule } from 'antd';
import { useId, useState, type ReactNode } from 'react';
import { ErrorAlert } from './states';
import { useText } from './text';

export function useRequired(): FormRule {
  return { required: true, message: useText()('Fill this in.', '请填写此项。') };
}

/** The field `password`, and a second one that must agree with it. */
export function NewPasswordFields({ label }: { label: string }) {
  const t = useText();
  const required = useRequired();
  const agrees: FormRule = (form) => ({
    validator: (_, again) => (!again || again === form.getFieldValue('password') ? Promise.resolve() : Promise.reject(new Error())),
    message: t('The two passwords differ.', '两次输入的密码不一致。'),
  });
  return (
    <>
      <Form.Item name="password" label={label} rules={[required, { min: 8, message: t('Use at least 8 characters.', '至少需要 8 个字符。') }]}>
        <Input.Password autoComplete="new-password" placeholder={t('At least 8 characters', '至少 8 个字符')} />
      </Form.Item>
      <Form.Item name="again" label={t('Type it again', '再次输入')} dependencies={['password']} rules={[required, agrees]}>
        <Input.Password autoComplete="new-password" />
      </Form.Item>
    </>
  );
}

interface Props<Values> {
  title: string;
  verb: string;
  danger?: boolean;
  initial?: Partial<Values>;
  /** The dialog closes when this succeeds, and shows its error when it does not. */
  submit: (values: Values) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog with a form. Render it only while it is open. */
export function FormDialog<Values extends object>({ title, verb, danger, initial, submit, onClose, children }: Props<Values>) {
  const t = useText();
  const name = useId();
  const [state, setState] = useState<{ busy?: boolean; error?: unknown }>({});
  const finish = (values: Values) => {
    if (state.busy) return;
    setState({ ...state, busy: true });
    submit(values).then(onClose, (error: unknown) => setState({ error }));
  };
  return (
    <Modal open title={title} width={480} footer={null} onCancel={onClose} mask={{ closable: false }}>
      <Form<Values> name={name} layout="vertical" requiredMark={false} initialValues={initial} onFinish={finish} style={{ marginTop: 16 }}>
        {children}
        <ErrorAlert error={state.error} style={{ marginBottom: 16 }} />
        <div className="row" style={{ justifyContent: 'flex-end' }}>
          <Button onClick={onClose}>{t('Cancel', '取消')}</Button>
          <Button type="primary" htmlType="submit" danger={danger} loading={state.busy}>{verb}</Button>
        </div>
      </Form>
    </Modal>
  );
}
