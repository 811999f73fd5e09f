import type { KeyHelp, Vocabulary } from '../../../api/schema.gen';

export interface Key {
  name: string;
  doc: string;
  options: string[];
  required?: boolean;
  list?: boolean;
  isTarget?: boolean;
  /** Whether `1` and `"1"` differ here. */
  typed?: boolean;
}

export interface NamedStep {
  name: string;
  doc: string;
  short: string;
  args: Key[];
}

const plainMatchers = ['matches', 'exists', 'not_empty', 'length', 'gt', 'gte', 'lt', 'lte'];
const yesOrNo = ['true', 'false'];

/** The case language, with the matchers spelled out as keys and steps found in any letter case. */
export function wordsOf(vocabulary: Partial<Vocabulary> = {}) {
  const matchers = (vocabulary.matchers ?? []).map((name): Key => ({ name, doc: '', options: ['exists', 'not_empty'].includes(name) ? yesOrNo : [] }));
  const keyOf = ({ name, doc, value, enum: choices, required, list }: KeyHelp): Key => ({
    name, doc, required, list, isTarget: value.startsWith('target'), typed: /JSON(?!Path)/.test(value),
    options: choices ?? (value === 'true or false' ? yesOrNo : value === 'key' ? (vocabulary.keyboard ?? []) : []),
  });
  const steps = (vocabulary.steps ?? []).map(({ name, doc, arguments: args }): NamedStep => {
    const onJson = name === 'ASSERT_JSON_PATH';
    const spelled = (arg: KeyHelp) => matchers.map((key) => ({ ...key, doc: arg.doc, typed: onJson && !plainMatchers.includes(key.name) }));
    return {
      name, doc, short: args.find((arg) => arg.short)?.name ?? '',
      args: [...args, ...(vocabulary.step_keys ?? [])].flatMap((arg) => (arg.value === 'matchers' ? spelled(arg) : keyOf(arg))),
    };
  });
  const byName = new Map(steps.map((step) => [step.name, step]));
  return {
    steps, matchers, step: (name: string) => byName.get(name.toUpperCase()), target: (vocabulary.target_keys ?? []).map(keyOf),
    case: (vocabulary.case_keys ?? []).map(keyOf), flow: (vocabulary.flow_keys ?? []).map(keyOf),
  };
}

export type Words = ReturnType<typeof wordsOf>;
