import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import type { Words as Text } from '../../../ui';
import { phases } from '../steps/sheet';
import { placeAt, type Place } from './place';
import type { Key, Words } from './vocabulary';

/** What the editor holds. */
export type Scope = 'case' | 'flow' | 'step';

const templates: [string, Text][] = [
  ['secret:', { en: "one of the environment's secrets", zh: '环境中的机密' }],
  ['var:', { en: "the environment's test data", zh: '环境中的测试数据' }],
  ['totp:', { en: 'the one-time code for a secret', zh: '某个机密的一次性验证码' }],
  ['mock:phone}}', { en: 'a mobile number', zh: '手机号' }],
  ['mock:email}}', { en: 'an address at example.com', zh: 'example.com 的邮箱' }],
  ['mock:uuid}}', { en: 'a UUID', zh: 'UUID' }],
  ['mock:random:8}}', { en: 'random letters and digits', zh: '随机字母和数字' }],
  ['date:today}}', { en: 'such as 2027-01-05', zh: '如 2027-01-05' }],
  ['date:+3d}}', { en: 'in three days; also w, m, y', zh: '三天后；也可用 w、m、y' }],
];

const keysAsOptions = (keys: Key[] = []) => keys.map(({ name, doc }): Completion => ({ label: name, apply: `${name}: `, info: doc || undefined }));

function optionsAt({ path, isValue, isItem }: Place, words: Words, scope: Scope): Completion[] {
  const stepAt = path.findLastIndex((key) => words.step(key));
  const step = words.step(path[stepAt] ?? '');
  const last = path.at(-1) ?? '';
  const amongSteps = step ? last === 'until' : scope === 'step' ? !last : path.length === 1 && phases.some((phase) => phase === last);
  if (amongSteps) {
    if (isValue || (!isItem && scope !== 'step')) return [];
    return words.steps.map(({ name, doc, short, args }) => ({
      label: name, info: doc, apply: short || args.some((arg) => arg.required) ? `${name}: ` : name,
    }));
  }
  let keys = step?.args ?? (scope === 'step' ? [] : words[scope]);
  let key = step && keys.find(({ name }) => name === step.short);
  for (const name of path.slice(stepAt + 1)) {
    key = keys.find((one) => one.name === name);
    keys = key?.isTarget ? words.target : key && ['each', 'length'].includes(name) ? words.matchers : [];
  }
  return isValue || isItem ? (key?.options ?? []).map((label) => ({ label })) : keysAsOptions(keys);
}

/** The names under `vars`, and those that steps extract. */
function variablesIn(text: string) {
  const block = /^vars:(.*(?:\n +.*)*)/m.exec(text)?.[1] ?? '';
  const extracted = text.matchAll(/(?:EXTRACT_VARIABLE|PROBE_API):[^]{0,300}?\bname: *['"]?([\p{L}\w]+)/giu);
  return new Set([...block.matchAll(/([\p{L}\w]+): /gu), ...extracted].flatMap((match) => match[1] ?? []));
}

export function complete(context: CompletionContext, words: Words, scope: Scope, t: (text: Text) => string): CompletionResult | null {
  const { state, pos } = context;
  const template = context.matchBefore(/\{\{[\p{L}\w:+]*/u);
  if (template) {
    const closed = state.sliceDoc(pos, pos + 2) === '}}';
    const option = (text: string, detail?: string) => ({ label: text.replace('}}', ''), apply: closed ? text.replace('}}', '') : text, detail });
    const variables = [...variablesIn(state.doc.toString())].map((name) => option(`${name}}}`));
    return { from: template.from + 2, options: [...variables, ...templates.map(([text, about]) => option(text, t(about)))] };
  }
  const place = placeAt(state.sliceDoc(0, pos));
  if (!place || (!place.word && !context.explicit && !place.isValue)) return null;
  // "Click" begins a sentence: only what begins a name is offered, or Enter would turn it into UI_CLICK.
  const begins = ({ label }: Completion) => label.toLowerCase().startsWith(place.word.toLowerCase());
  return { from: pos - place.word.length, options: optionsAt(place, words, scope).filter((option) => context.explicit || begins(option)) };
}
