import type { Text } from '@codemirror/state';
import type { Fault } from '../../../api/schema.gen';

/** What to underline. The server counts characters, and the editor UTF-16 units. A fault with no width takes the rest of its line. */
export function rangeOf(text: Text, { line = 1, column = 0, length = 0 }: Fault) {
  const row = text.line(Math.min(Math.max(line, 1), text.lines));
  const characters = [...row.text];
  const offset = (count: number) => row.from + characters.slice(0, count).join('').length;
  const start = column > 0 && column <= characters.length ? column - 1 : Math.max(row.text.search(/\S/), 0);
  return { from: offset(start), to: length > 0 ? offset(start + length) : row.to };
}
