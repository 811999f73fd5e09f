import { keepPreviousData } from '@tanstack/react-query';
import { Tabs } from 'antd';
import type { ComponentType } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { api } from '../../api/client';
import type { Cockpit } from '../../api/schema.gen';
import { ErrorAlert, Loading, PageHeader, useText } from '../../ui';
import { Cases, FlakyCases } from './Cases';
import { Compare } from './Compare';
import { Coverage } from './Coverage';
import { Defects } from './Defects';
import { Failures } from './Failures';
import { Graph } from './Graph';
import { GateRules } from './Grounds';
import { useFollowRuns, useScope } from './scope';
import { ScopePicker } from './ScopePicker';
import { Selection } from './Selection';
import { Summary } from './Summary';

const tabs: [key: string, page: ComponentType<{ cockpit: Cockpit }>, en: string, zh: string][] = [
  ['summary', Summary, 'Summary', '总览'],
  ['failures', Failures, 'Failures', '失败归因'],
  ['cases', Cases, 'Results', '用例结果'],
  ['coverage', Coverage, 'Coverage', '覆盖矩阵'],
  ['graph', Graph, 'Intent graph', '意图图谱'],
  ['flaky', FlakyCases, 'Flaky cases', '不稳定用例'],
  ['compare', Compare, 'Comparison', '构建对比'],
  ['defects', Defects, 'Defects', '缺陷'],
  ['selection', Selection, 'What to run', '用例推荐'],
  ['rules', GateRules, 'Gate rules', '门禁规则'],
];

export default function QualityCockpit() {
  const [t, navigate, { tab }, { path, to, scope, against, search, link }] = [useText(), useNavigate(), useParams(), useScope()];
  const query = api.useQuery('get', '/projects/{project}/quality/cockpit', { params: { path, query: { ...scope, against } } }, {
    placeholderData: keepPreviousData,
  });
  const { data, error, refetch } = query;
  const cockpit = query.isPlaceholderData ? undefined : data; // another build's answer only keeps the pickers in place
  useFollowRuns();
  const items = tabs.map(([key, Page, en, zh]) => ({
    key, label: t(en, zh),
    children: (
      <>
        <ErrorAlert error={error} retry={refetch} style={{ marginBottom: 12 }} />
        {cockpit ? <Page key={search()} cockpit={cockpit} />
          : error ? <Link to={to('/quality-cockpit')}>{t('Show the latest build', '查看最新构建')}</Link> : <Loading />}
      </>
    ),
  }));
  return (
    <div className="cockpit">
      <PageHeader title={t('Quality cockpit', '质量驾驶舱')} actions={data?.environment && <ScopePicker cockpit={data} />} />
      <Tabs
        destroyOnHidden tabBarGutter={26} items={items} activeKey={items.find(({ key }) => key === tab)?.key ?? 'summary'}
        onTabClick={(key) => void navigate(link(key === 'summary' ? '' : key))}
      />
    </div>
  );
}
