// A case's YAML, cut into pieces that join to the same text, so that an edit in the step list touches only its own lines.
import { isAlias, isCollection, isMap, isNode, isScalar, isSeq, visit, type Node, type YAMLMap, type YAMLSeq } from 'yaml';
import { read, scalarOf, write } from './yaml';

export const phases = ['setup', 'steps', 'cleanup'] as const;
export type Phase = (typeof phases)[number];

export interface Step {
  id: number;
  /** The comments and blank lines above it. */
  before: string;
  /** Its lines, from the dash on. Empty for a step that has no words yet, which is left out of the text. */
  source: string;
  indent: number;
}

interface Entry {
  key: string;
  before: string;
  /** Its lines; for a list of steps, those above the first. */
  source: string;
  /** Absent if this is no list of steps that is written out here. */
  steps?: Step[];
}

export interface Sheet {
  entries: Entry[];
  tail: string;
}

let lastId = 0;
const isPhase = (key: string): key is Phase => (phases as readonly string[]).includes(key);
const keyOf = (key: unknown) => (isScalar(key) ? String(key.value) : '');
const lineStart = (text: string, at: number) => (at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1);

/** Where the line ends that holds a node's last character. A block's own range takes in the comments after it. */
function endOf(text: string, node: unknown, from: number) {
  let end = from + 1;
  if (isNode(node)) {
    visit(node, (_, part) => {
      const leaf = isAlias(part) || (isScalar(part) && part.range?.[0] !== part.range?.[1]) || (isCollection(part) && part.flow);
      if (leaf) end = Math.max(end, part.range?.[1] ?? 0);
    });
  }
  return text.indexOf('\n', end - 1) + 1;
}

function cutSteps(text: string, list: YAMLSeq, from: number) {
  const items = list.srcToken?.type === 'block-seq' ? list.srcToken.items : [];
  const dashes = items.flatMap((item) => item.start.filter((token) => token.type === 'seq-item-ind').map((token) => token.offset));
  let end = from;
  const steps = dashes.map((dash, i): Step => {
    const start = lineStart(text, dash);
    const before = text.slice(end, start);
    end = endOf(text, list.items[i], dash);
    return { id: ++lastId, before, source: text.slice(start, end), indent: dash - start };
  });
  return { steps, end };
}

function cut(text: string, root: YAMLMap): Sheet {
  let end = 0;
  const entries = root.items.map(({ key, value }): Entry => {
    const start = lineStart(text, (key as Node).range?.[0] ?? end);
    const entry = { key: keyOf(key), before: text.slice(end, start) };
    if (isPhase(entry.key) && isSeq(value) && !value.flow) {
      const head = text.indexOf('\n', start) + 1;
      const list = cutSteps(text, value, head);
      end = list.end;
      return { ...entry, source: text.slice(start, head), steps: list.steps };
    }
    end = endOf(text, value, start);
    const empty = isSeq(value) ? value.items.length === 0 : isScalar(value) && !value.value;
    return { ...entry, source: text.slice(start, end), steps: isPhase(entry.key) && empty ? [] : undefined };
  });
  return { entries, tail: text.slice(end) };
}

/** The pieces of a case, or null if the text is not one well-formed map. */
export function parseSheet(original: string): Sheet | null {
  let text = original.replace(/\r\n?/g, '\n').replace(/^\uFEFF/, '').replace(/(?<!\n)$/, '\n');
  let document = read(text);
  const root = document.contents;
  if (document.errors.length > 0) return null;
  if (root === null) return { entries: [], tail: text.trim() && text };
  if (!isMap(root)) return null;
  const inline = root.items.flatMap(({ key, value }) => (isPhase(keyOf(key)) && isSeq(value) && value.flow && value.items.length ? [value] : []));
  if (root.flow || inline.length > 0 || (root.srcToken?.type === 'block-map' && root.srcToken.indent > 0)) {
    for (const collection of [root, ...inline]) collection.flow = false;
    text = write(document);
    document = read(text);
  }
  return isMap(document.contents) ? cut(text, document.contents) : null;
}

/** The key of a list of steps, with `[]` after it only while it is empty. */
function headOf({ source, steps }: Entry) {
  if (!steps) return source;
  const bare = source.replace(/ *\[\s*\]/, '');
  return steps.some((step) => step.source) ? bare : bare.replace(/^[^#\n]*?(?= +#|\n)/, '$& []');
}

/** The text, and the first and last line (from 1) of each step in it. */
export function renderSheet(sheet: Sheet) {
  const lines = new Map<number, [first: number, last: number]>();
  let text = '';
  let line = 1;
  const add = (piece: string) => {
    text += piece;
    line += piece.split('\n').length - 1;
  };
  for (const entry of sheet.entries) {
    add(entry.before);
    const idle = entry.key !== 'steps' && entry.source === `${entry.key}:\n` && entry.steps?.every((step) => !step.source);
    if (!idle) add(headOf(entry));
    for (const step of entry.steps ?? []) {
      add(step.before);
      const first = line;
      add(step.source);
      if (step.source) lines.set(step.id, [first, line - 1]);
    }
  }
  return { text: text + sheet.tail, lines };
}

const usualOrder = ['name', 'priority', 'tags', 'covers', ...phases];
const entryOf = (sheet: Sheet, key: string) => sheet.entries.find((entry) => entry.key === key);

function put(sheet: Sheet, entry: Entry): Sheet {
  const at = sheet.entries.findIndex(({ key }) => key === entry.key);
  if (at >= 0) return { ...sheet, entries: sheet.entries.with(at, entry) };
  const later = usualOrder.slice(usualOrder.indexOf(entry.key) + 1);
  const next = sheet.entries.findIndex(({ key }) => later.includes(key));
  const first = sheet.entries[0];
  if (next !== 0 || !first) return { ...sheet, entries: sheet.entries.toSpliced(next < 0 ? Infinity : next, 0, entry) };
  return { ...sheet, entries: [{ ...entry, before: first.before }, { ...first, before: '' }, ...sheet.entries.slice(1)] }; // `---` stays on top
}

/** The texts under a key such as name or tags; null if it holds what only the text view can edit. */
export function fieldOf(sheet: Sheet, key: string): string[] | null {
  const value = read(entryOf(sheet, key)?.source ?? '').get(key, true);
  if (value === undefined) return [];
  const items: unknown[] = isSeq(value) ? value.items : [value];
  return items.every(isScalar) ? items.map(keyOf).filter(Boolean) : null;
}

export function withField(sheet: Sheet, key: string, value: string | string[]): Sheet {
  const entry = entryOf(sheet, key) ?? { key, before: '', source: '' };
  if (Array.isArray(value) && value.length === 0) return put(sheet, { ...entry, source: '' });
  const document = read(entry.source || `${key}: x\n`);
  const old = document.get(key, true);
  if (Array.isArray(value)) {
    const list = isSeq(old) ? old : Object.assign(document.createNode<unknown[]>([]), { flow: true, comment: isScalar(old) ? old.comment : null });
    list.items = value.map((text) => list.items.find((item) => keyOf(item) === text) ?? scalarOf(text, undefined, true));
    document.set(key, list);
  } else {
    document.set(key, scalarOf(value, old));
  }
  return put(sheet, { ...entry, source: write(document) });
}

/** A part's steps; null if they are written elsewhere, behind an alias or a merge key. */
export function stepsOf(sheet: Sheet, phase: Phase): Step[] | null {
  const entry = entryOf(sheet, phase);
  return entry ? (entry.steps ?? null) : entryOf(sheet, '<<') ? null : [];
}

/** A step's YAML, without its dash and indentation. */
export const bodyOf = ({ source, indent }: Step) =>
  source.slice(indent + 1).replace(/^ /, '').replace(new RegExp(`\\n {0,${indent + 2}}`, 'g'), '\n').replace(/\n$/, '');

export function withBody(step: Step, body: string): Step {
  const margin = ' '.repeat(step.indent);
  return { ...step, source: body && `${margin}- ${body.replace(/\n(?=.)/g, `\n${margin}  `)}\n` };
}

export const newStep = (body = '') => withBody({ id: ++lastId, before: '', source: '', indent: 2 }, body);

function withSteps(sheet: Sheet, phase: Phase, steps: Step[]): Sheet {
  return put(sheet, { key: phase, before: '', source: `${phase}:\n`, ...entryOf(sheet, phase), steps });
}

export function replaceStep(sheet: Sheet, id: number, body: string): Sheet {
  const replace = (step: Step) => (step.id === id ? withBody(step, body) : step);
  return { ...sheet, entries: sheet.entries.map((entry) => ({ ...entry, steps: entry.steps?.map(replace) })) };
}

export function insertStep(sheet: Sheet, phase: Phase, at: number, step: Step): Sheet {
  const steps = stepsOf(sheet, phase);
  if (!steps) return sheet;
  const indent = steps[0]?.indent ?? step.indent;
  return withSteps(sheet, phase, steps.toSpliced(at, 0, indent === step.indent ? step : withBody({ ...step, indent }, bodyOf(step))));
}

export function findStep(sheet: Sheet, id: number) {
  for (const phase of phases) {
    const steps = stepsOf(sheet, phase) ?? [];
    const at = steps.findIndex((step) => step.id === id);
    const step = steps[at];
    if (step) return { phase, steps, at, step };
  }
  return null;
}

/** The comment above a removed step may head those that follow, so it stays with the next. */
export function removeStep(sheet: Sheet, id: number): Sheet {
  const found = findStep(sheet, id);
  if (!found) return sheet;
  const { phase, steps, at, step } = found;
  const next = steps[at + 1];
  return withSteps(sheet, phase, next ? steps.toSpliced(at, 2, { ...next, before: step.before + next.before }) : steps.toSpliced(at, 1));
}

/** Puts a step, with its comment, before the one that now stands at `to`. */
export function moveStep(sheet: Sheet, id: number, phase: Phase, to: number): Sheet {
  const found = findStep(sheet, id);
  if (!found || !stepsOf(sheet, phase)) return sheet;
  const without = withSteps(sheet, found.phase, found.steps.toSpliced(found.at, 1));
  return insertStep(without, phase, found.phase === phase && found.at < to ? to - 1 : to, found.step);
}
