import { Select } from 'antd';
import { api } from '../../api/client';
import type { Build, Cockpit } from '../../api/schema.gen';
import { Time, useFilters, useText } from '../../ui';
import { buildName, useScope } from './scope';

interface Props {
  label: string;
  value: Build | undefined;
  builds: Build[];
  /** What is chosen while the URL names none. */
  usual: string;
  choose: (id: number | null) => void;
}

function BuildSelect({ label, value, builds, usual, choose }: Props) {
  const t = useText();
  return (
    <Select<number, { value: number; label: string; at?: string }>
      aria-label={label} prefix={<span className="muted">{label}</span>} className="q-scope" popupMatchSelectWidth={320}
      value={value?.id ?? 0} labelRender={() => (value?.id || value?.label ? buildName(t, value) : '—')} showSearch={{ optionFilterProp: 'label' }}
      options={[{ value: -1, label: usual }, ...builds.map((build) => ({ value: build.id, label: buildName(t, build), at: build.last_run_at }))]}
      optionRender={({ data }) => (
        <div className="q-line"><span className="q-cut">{data.label}</span>{data.at && <small><Time at={data.at} /></small>}</div>
      )}
      onSelect={(id) => choose(id > 0 ? id : null)}
    />
  );
}

/** Chooses the environment, the build, and the build to compare it with. */
export function ScopePicker({ cockpit: { environment, build, against } }: { cockpit: Cockpit }) {
  const [t, filters, { path }] = [useText(), useFilters(), useScope()];
  const environments = api.useQuery('get', '/projects/{project}/environments', { params: { path, query: { limit: 500 } } }).data?.items ?? [];
  const query = { environment_id: build.environment_id, limit: 500 };
  const builds = api.useQuery('get', '/projects/{project}/builds', { params: { path, query } }).data?.items ?? [];
  return (
    <>
      <Select
        aria-label={t('Environment', '环境')} prefix={<span className="muted">{t('Environment', '环境')}</span>}
        className="q-scope" popupMatchSelectWidth={false}
        value={environment} options={environments.map(({ name }) => ({ value: name, label: name }))}
        onSelect={(name) => filters.set({ environment: name, build: null, build_id: null, against: null })}
      />
      <BuildSelect
        label={t('Build', '构建')} value={build} builds={builds} usual={t('Always the latest', '始终显示最新构建')}
        choose={(id) => filters.set({ environment, build: null, build_id: id, against: null })}
      />
      <BuildSelect
        label={t('Against', '对比')} value={against} builds={builds.filter(({ id }) => id !== build.id)} usual={t('The one before', '上一个构建')}
        choose={(id) => filters.set({ environment, against: id })}
      />
    </>
  );
}
