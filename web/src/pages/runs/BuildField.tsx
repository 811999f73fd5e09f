import { AutoComplete, Form } from 'antd';
import { api } from '../../api/client';
import { useProject, useText } from '../../ui';

/** The label of what a run tests. Known labels are offered, from every environment since a build moves through them. */
export function BuildField({ value, given, onChange }: { value: string; given: boolean; onChange: (label: string) => void }) {
  const t = useText();
  const builds = api.useQuery('get', '/projects/{project}/builds', { params: { path: useProject().path, query: { limit: 50 } } }).data?.items ?? [];
  const known = [...new Set(builds.map(({ label }) => label))].filter((label) => label && label.toLowerCase().includes(value.trim().toLowerCase()));
  return (
    <Form.Item
      label={t('Build', '构建')} htmlFor="run-build"
      extra={given ? t('The results will count for this build. Change it if another has been deployed.', '结果将计入该构建；如果已部署了其他构建，请修改。')
        : t('Optional: the version or commit that is deployed. The gate judges each build by itself.', '选填：当前部署的版本号或提交号。门禁对每个构建单独判定。')}
    >
      <AutoComplete
        id="run-build" allowClear maxLength={200} value={value} onChange={(label?: string) => onChange(label ?? '')}
        options={known.map((label) => ({ value: label }))}
      />
    </Form.Item>
  );
}
