import type { Counts, Instance, Run, Step } from '../../api/schema.gen';
import { plural, type Translate } from '../../ui';

export const underWay = ['QUEUED', 'PRECHECK', 'RUNNING', 'WAITING_HUMAN'];

export const hasEnded = ({ status }: Run | Instance) => !underWay.includes(status);

export const worstFirst = ['FAILED', 'INTERRUPTED', 'BLOCKED', 'CANCELLED', 'SKIPPED', 'PASSED_WITH_RECOVERY', 'PASSED'] as const;

/** The counts that are not zero, worst first. */
export const tally = (counts: Counts) =>
  worstFirst.map((status) => ({ status, count: counts[status.toLowerCase() as Lowercase<typeof status>] })).filter(({ count }) => count > 0);

export const doneOf = (counts: Counts) => tally(counts).reduce((sum, { count }) => sum + count, 0);

export const passedOf = (counts: Counts) => counts.passed + counts.passed_with_recovery;

export const pathOf = (run: Run) => ({ project: run.project_id, run: run.id });

export const addressOf = (run: Run) => `/projects/${run.project_id}/runs/${run.id}`;

export function titleOf(t: Translate, { title, counts, proof }: Run) {
  const cases = proof?.cases ?? counts.total;
  return title || t(plural(cases, 'case'), `${cases} 个用例`);
}

export const targetOf = (run: Run) => run.environment || (run.web_url || run.api_url).replace(/^https?:\/\//, '');

export const nameOf = (t: Translate, { name, row }: Instance) => (row ? t(`${name} (row ${row})`, `${name}（第 ${row} 行）`) : name);

/** A step's text is in both languages where Sentinel words it. */
export const stepText = (t: Translate, step: Step) => t(step.text) || step.type;
