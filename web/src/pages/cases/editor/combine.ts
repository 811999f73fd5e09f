import { Chunk } from '@codemirror/merge';
import { Text } from '@codemirror/state';

/** Whole lines of `base` and what replaces them. Each line counts with a line break, the last one too. */
function editsOf(base: string, edited: string) {
  const chunks = Chunk.build(Text.of(base.split('\n')), Text.of(edited.split('\n')));
  return chunks.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: `${edited}\n`.slice(fromB, toB) }));
}

/** Two people's changes to one text, or null if they touch the same or neighbouring lines. */
export function combine(base: string, mine: string, theirs: string) {
  const edits = [...editsOf(base, mine), ...editsOf(base, theirs)].sort((a, b) => a.from - b.from);
  const whole = `${base}\n`;
  let text = '';
  let last: (typeof edits)[number] | undefined;
  for (const edit of edits) {
    if (last?.from === edit.from && last.to === edit.to && last.insert === edit.insert) continue;
    if (last && edit.from <= last.to) return null;
    text += whole.slice(last?.to, edit.from) + edit.insert;
    last = edit;
  }
  return (text + whole.slice(last?.to)).slice(0, -1);
}
