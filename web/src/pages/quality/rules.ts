import type { QualityFinding } from '../../api/schema.gen';
import type { Translate } from '../../ui';
import type { useScope } from './scope';

/** `list` is the cockpit's page that lists what breaks the rule, or with a slash another page of the project. */
type Rule = [signal: QualityFinding['gate'], list: string, en: string, zh: string];

/** The rules of internal/quality/rules.go, in short. */
export const rules: Record<string, Rule> = {
  'p0-failed': ['BLOCK', 'cases', 'P0 cases that failed', 'P0 用例失败'],
  'security-failing': ['BLOCK', 'coverage', 'Security criteria that fail', '权限或安全标准未通过'],
  'security-uncovered': ['BLOCK', 'coverage', 'Security criteria with no case', '权限或安全标准没有用例'],
  'p0-coverage': ['BLOCK', 'coverage', 'P0 coverage under 100%', 'P0 覆盖率低于 100%'],
  failed: ['WARN', 'cases', 'Cases below P0 that failed', '非 P0 用例失败'],
  blocked: ['WARN', 'cases', 'Cases that are blocked', '用例被阻塞'],
  interrupted: ['WARN', 'cases', 'Cases that were cut short', '用例被停止或中断'],
  'no-result': ['WARN', 'cases', 'Cases with no current result', '用例没有当前结果'],
  'p1-coverage': ['WARN', 'coverage', 'P1 coverage under 90%', 'P1 覆盖率低于 90%'],
  weak: ['WARN', 'cases', 'P0 or P1 cases that are weak', 'P0/P1 弱用例'],
  recovered: ['WARN', 'cases', 'P0 or P1 passes with recovery', 'P0/P1 用例经恢复才通过'],
  'needs-review': ['WARN', 'coverage', 'Criteria changed since review', '验收标准有改动，用例待复核'],
  reopened: ['WARN', '/requirements?status=draft', 'Changed requirements to approve', '需求有改动，待重新批准'],
  'empty-requirement': ['WARN', 'coverage', 'P0 requirements with no criterion', 'P0 需求没有验收标准'],
  'under-way': ['WARN', '/runs', 'A run that has not ended', '还有运行尚未结束'],
  'nothing-to-judge': ['WARN', '/cases', 'No approved case', '没有已批准的用例'],
};

export function ruleName(t: Translate, rule: string) {
  const known = rules[rule];
  return known ? t(known[2], known[3]) : rule;
}

export function ruleLink({ link, to }: ReturnType<typeof useScope>, { rule, criteria }: QualityFinding) {
  const list = rules[rule]?.[1] ?? (criteria ? 'coverage' : 'cases');
  return list.startsWith('/') ? to(list) : link(list, { rule });
}
