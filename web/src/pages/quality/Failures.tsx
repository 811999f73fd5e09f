import { keepPreviousData } from '@tanstack/react-query';
import { Button } from 'antd';
import { Link, useNavigate } from 'react-router';
import { api } from '../../api/client';
import type { Cockpit, FailureGroup } from '../../api/schema.gen';
import { capitalized, EmptyState, plural, useFilters, usePaging, useText, type Translate } from '../../ui';
import { FilterSelect, NoMatch } from '../../ui/filters';
import { Priority } from '../../ui/review';
import { DefectButton, DefectLink } from './DefectDialog';
import { PagedList } from './PagedList';
import { CaseLink, Narrowed, number, ResultLink } from './parts';
import { useScope } from './scope';
import { causeLooks, CauseTag, choicesOf, ConfidenceTag } from './tags';

export const titleOf = (t: Translate, { diagnosis, cases }: FailureGroup) => capitalized(t(diagnosis?.summary)) || (cases[0]?.name ?? '');

function Group({ group }: { group: FailureGroup }) {
  const [t, { link, evidence, search }] = [useText(), useScope()];
  const { cases, diagnosis, defects, count } = group;
  const [title, lead] = [titleOf(t, group), cases[0]?.result];
  const from = {
    title, group: group.key, run_id: lead?.run, instance: lead?.instance, cases: cases.flatMap(({ id }) => id ?? []),
    criteria: [...new Set(cases.flatMap(({ covers }) => covers))], note: diagnosis?.evidence.map(({ text }) => capitalized(t(text))).join('\n'),
  };
  return (
    <article className="panel q-group" aria-label={title}>
      <header>
        <div>
          <h3>{title}</h3>
          <div className="row">
            <CauseTag cause={group.diagnosis?.cause} />{diagnosis && <ConfidenceTag confidence={diagnosis.confidence} />}
            {defects.map((defect) => <DefectLink key={defect.id} defect={defect} search={search()} />)}
          </div>
        </div>
        {defects[0] ? <DefectButton defect={defects[0]}>{t('Edit defect', '编辑缺陷')}</DefectButton> : <DefectButton from={from} />}
      </header>
      <div>
        <h4>{t('Evidence', '诊断依据')}</h4>
        <ul>
          {diagnosis?.evidence.map(({ text, instance }, i) => (
            <li key={i}>
              {capitalized(t(text))}{' '}
              {!!instance && instance !== lead?.instance && <Link to={evidence({ run: lead?.run, instance })}>{t('See it', '查看')}</Link>}
            </li>
          ))}
        </ul>
        {lead && <Link to={evidence(lead)}>{t('Open the failure', '查看失败现场')}</Link>}
      </div>
      <div>
        <h4>{t(plural(count, 'case'), `${count} 个用例`)}</h4>
        {cases.map((one, i) => (
          <div key={i} className="q-line">
            <Priority value={one.priority} /><span className="q-cut"><CaseLink of={one} /></span><ResultLink result={one.result} />
          </div>
        ))}
        {count > cases.length && <Link to={link('cases', { group: group.key })}>{t(`All ${number(count)}`, `全部 ${count} 个`)}</Link>}
      </div>
    </article>
  );
}

export function Failures({ cockpit: { outcomes } }: { cockpit: Cockpit }) {
  const [t, filters, paging, navigate, { path, scope, link }] = [useText(), useFilters(), usePaging(10), useNavigate(), useScope()];
  const filter = { cause: filters.get('cause'), group: filters.get('group') };
  const query = api.useQuery('get', '/projects/{project}/quality/failures', { params: { path, query: { ...scope, ...filter, ...paging.query } } }, {
    placeholderData: keepPreviousData,
  });
  const open = outcomes.total - outcomes.passed - outcomes.passed_with_recovery;
  const empty = outcomes.failed > 0 ? <NoMatch filter={filter} /> : (
    <EmptyState
      title={t('No case has failed in this build', '此构建中没有用例失败')}
      description={open > 0 && t(`${plural(open, 'case has', 'cases have')} not passed either.`, `但还有 ${open} 个用例尚未通过。`)}
      actions={<Button onClick={() => void navigate(link('cases'))}>{t('See all results', '查看全部结果')}</Button>}
    />
  );
  const causes = choicesOf(t, causeLooks).map(([cause, name]): [string, string] => [cause, `${name} (${outcomes.causes[cause] ?? 0})`]);
  return (
    <>
      <div className="toolbar row">
        <FilterSelect name="cause" label={t('Cause', '原因')} width={240} options={causes} />
        <Narrowed name="group">{t('Failures with one cause', '同一原因的失败')}</Narrowed>
        <span className="muted end">{t('The biggest risk comes first. A diagnosis never changes the gate.', '风险最大的排在最前。诊断结论不会改变门禁。')}</span>
      </div>
      <PagedList query={query} paging={paging} empty={empty} rowKey={({ key, cases }) => key || JSON.stringify(cases[0]?.result)}>
        {(group) => <Group group={group} />}
      </PagedList>
    </>
  );
}
