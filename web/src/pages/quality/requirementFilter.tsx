// What the coverage matrix and the intent graph share: the same requirements, under the same filters.
import { FileTextOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { Button, Checkbox } from 'antd';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { api } from '../../api/client';
import type { QualityCriterionCoverage } from '../../api/schema.gen';
import { EmptyState, LookTag, useFilters, usePaging, useText, type Words } from '../../ui';
import { FilterSelect, NoMatch, oneOf, SearchBox } from '../../ui/filters';
import { priorities } from '../../ui/review';
import { Narrowed, toned } from './parts';
import { ruleName } from './rules';
import { useScope } from './scope';
import { choicesOf, keysOf, levelLooks, stateLooks, wordOf } from './tags';

export const figures = {
  covered: { en: 'Covered', zh: '已覆盖' },
  effective: { en: 'Effective', zh: '有效覆盖' },
  proven: { en: 'Proven', zh: '已证明' },
} satisfies Record<string, Words>;

export function useModules() {
  const { data = [] } = api.useQuery('get', '/projects/{project}/requirements/modules', { params: { path: useScope().path } });
  return data.map(({ value }) => value).filter(Boolean);
}

export function useRequirements(size: number) {
  const [t, { get }, paging, navigate, { path, scope, to }] = [useText(), useFilters(), usePaging(size), useNavigate(), useScope()];
  const filter = {
    search: get('search'), module: get('module'), rule: get('rule'), code: get('code'), priority: oneOf(get('priority'), priorities),
    level: oneOf(get('level'), keysOf(levelLooks)), state: oneOf(get('state'), keysOf(stateLooks)),
    counted: oneOf(get('counted'), keysOf(figures)), lacks: oneOf(get('lacks'), keysOf(figures)),
    unreliable: !!get('unreliable') || undefined, security: !!get('security') || undefined,
  };
  const query = api.useQuery('get', '/projects/{project}/quality/coverage', { params: { path, query: { ...scope, ...filter, ...paging.query } } }, {
    placeholderData: keepPreviousData,
  });
  const empty = Object.values(filter).some(Boolean) ? <NoMatch filter={filter} /> : (
    <EmptyState
      icon={<FileTextOutlined />} title={t('No approved requirement', '没有已批准的需求')}
      description={t('Coverage is counted by the acceptance criteria of approved requirements.', '覆盖率按已批准需求的验收标准计算。')}
      actions={<Button type="primary" onClick={() => void navigate(to('/requirements'))}>{t('Add requirements', '添加需求')}</Button>}
    />
  );
  return { filter, list: { query, paging, empty } };
}

export function RequirementFilters({ filter, children }: { filter: ReturnType<typeof useRequirements>['filter']; children?: ReactNode }) {
  const [t, filters, modules] = [useText(), useFilters(), useModules()];
  const lacking = filter.lacks && figures[filter.lacks];
  return (
    <div className="toolbar row">
      <SearchBox label={t('Search requirements', '搜索需求')} />
      {modules.length > 1 && <FilterSelect name="module" label={t('Module', '模块')} options={modules.map((one) => [one, one])} />}
      <FilterSelect name="priority" label={t('Priority', '优先级')} width={96} options={priorities.map((one) => [one, one])} />
      <FilterSelect name="level" label={t('Level', '覆盖程度')} width={130} options={choicesOf(t, levelLooks)} />
      <FilterSelect name="state" label={t('Criteria', '验收标准')} options={choicesOf(t, stateLooks)} />
      <Checkbox checked={filter.unreliable} onChange={({ target }) => filters.set({ unreliable: target.checked ? 'true' : null })}>
        {t('Only unreliable', '仅不可靠的')}
      </Checkbox>
      <Narrowed name="rule">{ruleName(t, filter.rule ?? '')}</Narrowed>
      <Narrowed name="code">{t(`Only ${filter.code}`, `仅 ${filter.code}`)}</Narrowed>
      <Narrowed name="security">{t('Permissions and security', '权限与安全')}</Narrowed>
      <Narrowed name="counted">{t(filter.counted && figures[filter.counted])}</Narrowed>
      <Narrowed name="lacks">{t(`Not ${lacking?.en.toLowerCase()}`, `未计入“${lacking?.zh}”`)}</Narrowed>
      <div className="end">{children}</div>
    </div>
  );
}

/** A mark for each criterion, which leads to its chain in the graph. */
export function CriterionCells({ criteria }: { criteria: QualityCriterionCoverage[] }) {
  const [t, { link }] = [useText(), useScope()];
  return (
    <span className="q-cells">
      {criteria.map(({ code, state, text }) => {
        const [tone, Icon] = stateLooks[state];
        const label = `${code}: ${wordOf(t, stateLooks[state])}`;
        return (
          <Link key={code} to={link('graph', { code })} style={toned(tone)} aria-label={label} title={`${label}\n${text}`}><Icon aria-hidden /></Link>
        );
      })}
    </span>
  );
}

export function Legend() {
  const t = useText();
  return (
    <div className="q-legend">
      {keysOf(stateLooks).map((state) => <span key={state}><LookTag look={stateLooks[state]} iconOnly /> {wordOf(t, stateLooks[state])}</span>)}
    </div>
  );
}
