import { App, Form, Input } from 'antd';
import { useState, type ReactNode } from 'react';
import { api, apiUrl } from '../../api/client';
import type { ProjectFields } from '../../api/schema.gen';
import { ErrorAlert, RoleButton, Section, useDenied, useProject, useText, useUnsavedGuard } from '../../ui';
import { FormDialog } from '../../ui/forms';
import { ProjectInputs } from '../projects/ProjectInputs';
import { ImportProject } from './ImportProject';
import './settings.css';

function About() {
  const t = useText();
  const { path, name, description } = useProject();
  const { message } = App.useApp();
  const [dirty, setDirty] = useState(false);
  const save = api.useMutation('put', '/projects/{project}', {
    meta: { inline: true },
    onSuccess() {
      setDirty(false);
      void message.success(t('Saved', '已保存'));
    },
  });
  useUnsavedGuard(dirty);
  return (
    <Form<ProjectFields>
      name="project" className="panel padded" layout="vertical" requiredMark={false} disabled={!!useDenied('administrator')}
      initialValues={{ name, description }} onValuesChange={() => setDirty(true)} onFinish={(body) => save.mutate({ params: { path }, body })}
    >
      <ProjectInputs />
      <ErrorAlert error={save.error} style={{ marginBottom: 16 }} />
      <RoleButton need="administrator" type="primary" htmlType="submit" disabled={!dirty} loading={save.isPending}>{t('Save', '保存')}</RoleButton>
    </Form>
  );
}

function DeleteProject({ onClose }: { onClose: () => void }) {
  const t = useText();
  const { path, name } = useProject();
  const remove = api.useMutation('delete', '/projects/{project}', { meta: { inline: true, readOnly: true }, onSuccess: () => location.replace('/') });
  const named = {
    validator: (_: unknown, typed?: string) => (typed?.trim() === name ? Promise.resolve() : Promise.reject(new Error())),
    message: t('That is not the project’s name.', '与项目名称不一致。'),
  };
  return (
    <FormDialog
      title={t(`Delete “${name}”?`, `删除“${name}”？`)} verb={t('Delete', '删除')} danger
      submit={() => remove.mutateAsync({ params: { path } })} onClose={onClose}
    >
      <p>{t('Its requirements, cases, runs and secrets are deleted for everyone. This cannot be undone.', '其需求、用例、运行记录和机密将被全部删除，且无法恢复。')}</p>
      <Form.Item name="name" label={t('Type the project’s name', '请输入项目名称')} rules={[named]} validateTrigger={[]}>
        <Input autoFocus autoComplete="off" />
      </Form.Item>
    </FormDialog>
  );
}

function Chore({ text, children }: { text: string; children: ReactNode }) {
  return <div className="chore"><span>{text}</span>{children}</div>;
}

export function General() {
  const t = useText();
  const { id } = useProject();
  const [dialog, setDialog] = useState<'import' | 'delete'>();
  const close = () => setDialog(undefined);
  return (
    <div className="sections" style={{ maxWidth: 760 }}>
      <Section title={t('Project', '项目')}><About /></Section>
      <Section title={t('Export and import', '导出与导入')} description={t('The same files that “sentinel run” reads.', '与 “sentinel run” 读取的文件格式相同。')}>
        <div className="panel">
          <Chore text={t('Download this project as a ZIP file. Secrets are left out.', '将此项目下载为 ZIP 文件，其中不含机密。')}>
            <RoleButton need="viewer" href={apiUrl(`/projects/${id}/export`)} download>{t('Export', '导出')}</RoleButton>
          </Chore>
          <Chore text={t('Add the files of an export, or of a zipped folder of cases.', '导入之前导出的文件，或打包成 ZIP 的用例目录。')}>
            <RoleButton need="tester" onClick={() => setDialog('import')}>{t('Import', '导入')}</RoleButton>
          </Chore>
        </div>
      </Section>
      <Section title={t('Deletion', '删除')}>
        <div className="panel">
          <Chore text={t('Delete this project with all that it holds.', '删除此项目及其全部内容。')}>
            <RoleButton need="administrator" danger onClick={() => setDialog('delete')}>{t('Delete project', '删除项目')}</RoleButton>
          </Chore>
        </div>
      </Section>
      {dialog === 'import' && <ImportProject onClose={close} />}
      {dialog === 'delete' && <DeleteProject onClose={close} />}
    </div>
  );
}
