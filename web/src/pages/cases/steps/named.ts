// The YAML of one step, as the step list shows and changes it.
import { isMap, isNode, isScalar, isSeq, visit, type Document, type YAMLMap } from 'yaml';
import { read, scalarOf, write } from './yaml';

export interface Argument {
  /** Empty for the value straight after the step's name. */
  key: string;
  /** Null for a list, a map or an alias. */
  text: string | null;
  source: string;
}

export type Shape =
  | { kind: 'sentence'; text: string; comment: string }
  | { kind: 'named'; name: string; args: Argument[]; comment: string }
  | { kind: 'yaml' };

function commentsOf(document: Document) {
  const comments: (string | null | undefined)[] = [document.commentBefore];
  visit(document, { Node: (_, node) => void comments.push(node.commentBefore, node.comment) });
  return [...comments, document.comment].filter(Boolean).map((comment) => `#${comment}`).join(' ');
}

/** `isName` tells a step's name from the first half of a sentence that a colon has cut. */
export function shapeOf(body: string, isName: (word: string) => boolean): Shape {
  const document = read(body);
  const root = document.contents;
  const comment = commentsOf(document);
  if (document.errors.length > 0) return { kind: 'yaml' };
  if (root === null || isScalar(root)) {
    const text = root ? String(root.value) : '';
    return isName(text) ? { kind: 'named', name: text, args: [], comment } : { kind: 'sentence', text, comment };
  }
  const pair = isMap(root) && root.items.length === 1 ? root.items[0] : undefined;
  if (!pair || !isScalar(pair.key) || !isName(String(pair.key.value))) return { kind: 'yaml' };
  const argument = (key: string, node: unknown): Argument => ({
    key,
    text: node === null ? '' : isScalar(node) ? String(node.value) : null,
    source: isNode(node) && node.range ? body.slice(node.range[0], node.range[1]).trim() : '',
  });
  const args = isMap(pair.value) ? pair.value.items.map(({ key, value }) => argument(String(key), value)) : [argument('', pair.value)];
  return { kind: 'named', name: String(pair.key.value), args: args.filter(({ key, source }) => key || source), comment };
}

const bodyFrom = (document: Document) => write(document).replace(/\n$/, '');

export function withSentence(body: string, text: string) {
  const document = read(body);
  const scalar = scalarOf(text, document.contents);
  document.contents = scalar;
  return text === '' && !scalar.comment ? '' : bodyFrom(document);
}

/** Sets an argument, or removes it for null. A value straight after the name moves under `short` when it gets company. */
export function withArgument(body: string, short: string, key: string, text: string | null) {
  const document = read(body);
  const inline = (): YAMLMap => Object.assign(document.createNode({}), { flow: true });
  if (isScalar(document.contents)) {
    const { value, comment } = document.contents;
    document.contents = document.createNode({ [String(value)]: Object.assign(inline(), { comment }) });
  }
  const pair = isMap(document.contents) ? document.contents.items[0] : undefined;
  if (!pair) return body;
  const old = pair.value;
  if (key === '') {
    pair.value = text === null ? inline() : scalarOf(text, old);
    return bodyFrom(document);
  }
  const args = isMap(old) ? old : inline();
  if (args !== old && isNode(old)) {
    [args.comment, old.comment] = [old.comment, null];
    if (isScalar(old)) args.set(short, scalarOf(String(old.value), old, true));
    else args.set(short, isSeq(old) ? Object.assign(old, { flow: true }) : old);
    if (isScalar(old) && old.source === '') args.delete(short);
  }
  if (text === null) args.delete(key);
  else args.set(key, scalarOf(text, args.get(key, true), args.flow));
  pair.value = args;
  return bodyFrom(document);
}

/** The sentence on the line of the cursor, if that is a step. */
export function sentenceAt(text: string, offset: number) {
  const document = read(text);
  const [from, to] = [text.lastIndexOf('\n', offset - 1) + 1, `${text}\n`.indexOf('\n', offset)];
  const steps = ['setup', 'steps', 'cleanup'].map((phase) => document.get(phase)).filter(isSeq).flatMap((list) => list.items);
  const near = steps.filter(isScalar).filter(({ range }) => range && range[0] <= to && range[1] > from);
  const step = near.find(({ range }) => range && range[1] >= offset) ?? near.at(-1);
  return step ? String(step.value) : '';
}

/** The names and values of a compiled step's JSON, the target first. A value keeps its spelling, so that no long number loses a digit. */
export function argumentsOf(json: string): [name: string, value: string][] {
  const document = read(json);
  visit(document, { Pair: (_, { key }) => void (isScalar(key) && (key.type = 'PLAIN')) });
  const shape = shapeOf(`STEP: ${bodyFrom(document)}`, () => true);
  if (shape.kind !== 'named') return [['', json]];
  return shape.args.toSorted((a, b) => Number(b.key === 'target') - Number(a.key === 'target')).map(({ key, source }) => [key, source]);
}
