// Where the cursor stands in YAML that is being typed, and so is seldom well-formed.

export interface Place {
  /** The keys that lead here. */
  path: string[];
  /** Whether the word being typed follows the last key's colon, and so cannot be a key. */
  isValue: boolean;
  /** Whether it follows a list's dash or bracket. */
  isItem: boolean;
  word: string;
}

const margin = /^ *(?:- +)*/;
const token = /\s+|"(?:[^"\\]|\\.)*"|'[^']*'|[\w$<-]+:(?=\s)|[{}[\],]|[^\s{}[\],]+/g;

function keysAbove(lines: string[], line: string) {
  const keys: string[] = [];
  let column = margin.exec(line)?.[0].length ?? 0;
  let limit = line.search(/\S|$/);
  let dashed = column > limit; // a list may stand at its key's own column
  for (let i = lines.length - 1; i >= 0 && column > 0; i--) {
    const above = lines[i] ?? '';
    const start = margin.exec(above)?.[0].length ?? 0;
    if (/^\s*(#|$)/.test(above) || start > limit || (start === limit && !dashed)) continue;
    const key = /^[\w-]+(?=:(\s|$))/.exec(above.slice(start))?.[0];
    if (key) keys.unshift(key);
    [column, limit] = [start, above.search(/\S/)];
    dashed = start > limit;
  }
  return keys;
}

/** The place at the end of `before`; null within a comment, quotation marks or a sentence. */
export function placeAt(before: string): Place | null {
  const lines = before.split('\n');
  const line = lines.pop() ?? '';
  const lead = margin.exec(line)?.[0] ?? '';
  const word = /[\w-]*$/.exec(line.slice(lead.length))?.[0] ?? '';
  const open: { bracket: string; key?: string }[] = [{ bracket: lead.includes('-') ? '[' : '{' }];
  let inText = false;
  for (const [part] of line.slice(lead.length, line.length - word.length).matchAll(token)) {
    const top = open.at(-1);
    if (!top || part.trim() === '') continue;
    if (part.startsWith('#')) return null;
    if (inText && open.length === 1) return null;
    const wasText: boolean = inText;
    inText = false;
    if (part === '{' || part === '[') open.push({ bracket: part });
    else if (part === '}' || part === ']') open.pop();
    else if (part === ',') top.key = undefined;
    else if (part.endsWith(':') && !top.key && !wasText) top.key = part.slice(0, -1);
    else inText = true;
  }
  const top = open.at(-1);
  if (inText || !top) return null;
  const path = [...keysAbove(lines, line), ...open.flatMap(({ key }) => key ?? [])];
  return { path, isValue: top.key !== undefined, isItem: !top.key && top.bracket === '[', word };
}
