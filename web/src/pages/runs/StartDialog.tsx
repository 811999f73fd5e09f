import { Alert, Checkbox, Form, InputNumber, Modal, Select } from 'antd';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api } from '../../api/client';
import type { Run, RunOptions } from '../../api/schema.gen';
import { ErrorAlert, Loading, useLanguage, useProject, useText } from '../../ui';
import { BuildField } from './BuildField';
import { FirstEnvironment } from './FirstEnvironment';
import { keptInBrowser } from './kept';
import { addressOf } from './model';

interface Props {
  title: string;
  /** What will run. */
  children?: ReactNode;
  /** Preferred to the one that was used last. */
  environment?: number;
  /** The label to begin with, in that environment alone. */
  build?: string;
  /** It starts a proof job, and stays on the page. */
  proof?: boolean;
  start: (settings: { environment_id: number; options: RunOptions }) => Promise<Run>;
  close: () => void;
}

/** Asks where and how to run, starts the run and goes to it. */
export function StartDialog({ title, children, environment, build = '', proof, start, close }: Props) {
  const t = useText();
  const lang = useLanguage();
  const navigate = useNavigate();
  const { id, path } = useProject();
  const lastKey = `sentinel.environment.${id}`;
  const environments = api.useQuery('get', '/projects/{project}/environments', { params: { path, query: { limit: 500 } } });
  const [wanted, setWanted] = useState(() => environment ?? Number(keptInBrowser.getItem(lastKey)));
  const [writes, setWrites] = useState(false);
  const [retries, setRetries] = useState(0);
  const [typed, setTyped] = useState<string>();
  const [outcome, setOutcome] = useState<{ pending?: boolean; error?: unknown }>({});
  const all = environments.data?.items ?? [];
  // A protected environment is only ever chosen on purpose.
  const chosen = all.find((one) => one.id === wanted && !(proof && one.protected)) ?? all.find((one) => !one.protected);
  const label = typed ?? (chosen?.id === environment ? build : '');

  async function submit() {
    if (!chosen || outcome.pending) return;
    setOutcome({ pending: true });
    try {
      const options = { allow_writes: writes && !chosen.protected, retries, lang, build: label.trim() || undefined };
      const run = await start({ environment_id: chosen.id, options });
      keptInBrowser.setItem(lastKey, String(chosen.id));
      close();
      if (!proof) await navigate(addressOf(run));
    } catch (error) {
      setOutcome({ error });
    }
  }

  return (
    <Modal
      open title={title} width={480} okText={proof ? t('Start proof', '开始证明') : t('Start run', '开始运行')}
      okButtonProps={{ disabled: !chosen }} confirmLoading={outcome.pending} onOk={() => void submit()} onCancel={close}
    >
      <div className="stack">
        {children && <div className="muted">{children}</div>}
        <ErrorAlert error={environments.error} retry={environments.refetch} />
        {environments.isPending && <Loading rows={4} />}
        {environments.data?.total === 0 && <FirstEnvironment />}
        {all.length > 0 && (
          <Form layout="vertical" onFinish={() => void submit()}>
            <Form.Item
              label={t('Environment', '环境')} htmlFor="run-environment"
              extra={proof && !chosen ? t('Faults are never injected on a protected environment.', '不能在受保护的环境中注入故障。') : chosen?.web_url || chosen?.api_url}
            >
              <Select
                id="run-environment" value={chosen?.id} onChange={setWanted} placeholder={t('Choose one', '请选择')}
                options={all.map(({ id: value, name, protected: kept }) => (
                  proof && kept ? { value, label: t(`${name} (protected)`, `${name}（受保护）`), disabled: true } : { value, label: name }
                ))}
              />
            </Form.Item>
            {!proof && <BuildField value={label} given={!!label && typed === undefined} onChange={setTyped} />}
            {!proof && (
              <Form.Item
                label={t('Retries', '重试次数')} htmlFor="run-retries"
                extra={t('A case that passes only on a retry is marked as such.', '重试后才通过的用例会单独标出。')}
              >
                <InputNumber id="run-retries" min={0} max={10} precision={0} value={retries} onChange={(value) => setRetries(value ?? 0)} />
              </Form.Item>
            )}
            {chosen?.protected ? (
              <Alert type="warning" showIcon title={t('This environment is protected: generated cases that write are skipped.', '该环境受保护：会写入数据的生成用例将被跳过。')} />
            ) : (
              <Form.Item style={{ marginBottom: 0 }} extra={t('They create, change and delete data. Otherwise they are skipped.', '这些用例会新建、修改和删除数据；不勾选则跳过。')}>
                <Checkbox checked={writes} onChange={(event) => setWrites(event.target.checked)}>
                  {t('Also run generated cases that write', '同时运行会写入数据的生成用例')}
                </Checkbox>
              </Form.Item>
            )}
          </Form>
        )}
        <ErrorAlert error={outcome.error} />
      </div>
    </Modal>
  );
}
