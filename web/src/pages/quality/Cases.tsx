import { ThunderboltOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useNavigate } from 'react-router';
import type { Cockpit } from '../../api/schema.gen';
import { EmptyState, statusText, useFilters, useText } from '../../ui';
import { FilterSelect, NoMatch, SearchBox } from '../../ui/filters';
import { ProofJobs } from '../cases/proof/ProofJobs';
import { ProveButton } from '../cases/proof/ProveButton';
import { worstFirst } from '../runs/model';
import { RunButton } from '../runs/RunButton';
import { CaseTable } from './CaseTable';
import { Narrowed } from './parts';
import { ruleName } from './rules';
import { useScope } from './scope';
import { causeLooks, choicesOf, proofLooks } from './tags';

export function Cases({ cockpit }: { cockpit: Cockpit }) {
  const [t, filters, navigate, { to }] = [useText(), useFilters(), useNavigate(), useScope()];
  const filter = Object.fromEntries(['search', 'rule', 'status', 'cause', 'group', 'proof', 'covers'].map((name) => [name, filters.get(name)]));
  const empty = Object.values(filter).some(Boolean) ? <NoMatch filter={filter} /> : (
    <EmptyState
      title={t('No approved case', '没有已批准的用例')} description={t('A build is judged by the approved cases.', '构建以已批准的用例为判断依据。')}
      actions={<Button type="primary" onClick={() => void navigate(to('/cases'))}>{t('Go to the cases', '前往用例')}</Button>}
    />
  );
  return (
    <>
      <div className="toolbar row">
        <SearchBox label={t('Search cases', '搜索用例')} />
        <FilterSelect
          name="status" label={t('Result', '结果')} width={150}
          options={[...worstFirst, 'NONE'].map((status) => [status, t(statusText(status))])}
        />
        <FilterSelect name="cause" label={t('Cause', '原因')} width={170} options={choicesOf(t, causeLooks)} />
        <FilterSelect name="proof" label={t('Proof', '证明')} options={[...choicesOf(t, proofLooks), ['NONE', t('No proof', '未证明')]]} />
        <Narrowed name="rule">{ruleName(t, filter.rule ?? '')}</Narrowed>
        <Narrowed name="covers">{t(`Covers ${filter.covers}`, `覆盖 ${filter.covers}`)}</Narrowed>
        <Narrowed name="group">{t('Failures with one cause', '同一原因的失败')}</Narrowed>
        {cockpit.outcomes.total > 0 && (
          <div className="end">
            <ProveButton approved title={t('All approved cases', '全部已批准的用例')}>{t('Prove all', '全部证明')}</ProveButton>
          </div>
        )}
      </div>
      <div className="toolbar stack"><ProofJobs /></div>
      <CaseTable filter={filter} columns={['result', 'marks', 'history']} empty={empty} />
    </>
  );
}

export function FlakyCases({ cockpit: { build } }: { cockpit: Cockpit }) {
  const [t, search] = [useText(), useFilters().get('search')];
  const meaning = t('A flaky case has both failed and passed with nothing changed. Its pass is not effective coverage, and its failure still counts.',
    '不稳定用例在没有任何改动的情况下时而失败、时而通过。它的通过不算有效覆盖，它的失败照常计入门禁。');
  const empty = search ? <NoMatch filter={{ search }} /> : (
    <EmptyState
      icon={<ThunderboltOutlined />} title={t('No case is known to be flaky', '没有已知的不稳定用例')}
      description={t('It shows when one build is run more than once, or with retries.', '对同一构建多次运行或开启重试，才能发现不稳定用例。')}
      actions={<RunButton environment={build.environment_id} build={build.label} />}
    />
  );
  return (
    <>
      <p className="q-lead">{meaning}</p>
      <div className="toolbar row"><SearchBox label={t('Search cases', '搜索用例')} /></div>
      <CaseTable filter={{ flaky: true, search }} columns={['history', 'rate', 'causes', 'time']} empty={empty} />
    </>
  );
}
