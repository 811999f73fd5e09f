import { ThunderboltOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useNavigate } from 'react-router';
import { EmptyState, statusText, useFilters, useText } from '../../ui';
import { FilterSelect, NoMatch, SearchBox } from '../../ui/filters';
import { worstFirst } from '../runs/model';
import { CaseTable } from './CaseTable';
import { Narrowed } from './parts';
import { ruleName } from './rules';
import { useScope } from './scope';
import { causeLooks, choicesOf, proofLooks } from './tags';

export function Cases() {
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
      </div>
      <CaseTable filter={filter} columns={['result', 'marks', 'history']} empty={empty} />
    </>
  );
}

export function FlakyCases() {
  const [t, search] = [useText(), useFilters().get('search')];
  const meaning = t('A flaky case has both failed and passed with nothing changed. Its pass is not effective coverage, and its failure still counts.',
    '不稳定用例在没有任何改动的情况下时而失败、时而通过。它的通过不算有效覆盖，它的失败照常计入门禁。');
  const empty = search ? <NoMatch filter={{ search }} />
    : <EmptyState icon={<ThunderboltOutlined />} title={t('No case is known to be flaky', '没有已知的不稳定用例')} />;
  return (
    <>
      <p className="q-lead">{meaning}</p>
      <div className="toolbar row"><SearchBox label={t('Search cases', '搜索用例')} /></div>
      <CaseTable filter={{ flaky: true, search }} columns={['history', 'rate', 'causes', 'time']} empty={empty} />
    </>
  );
}
