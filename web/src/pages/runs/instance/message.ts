const token = /"(?:[^"\\]|\\.)*"|[[{]\s*[\]}]|[[\]{},:]|[^\s"[\]{},:]+/g;
const deepest = 20;

/** Indents JSON without reading its values, so that a long number, 19.90 or a repeated key stays as it was sent. */
export function indented(body: string) {
  try {
    JSON.parse(body);
  } catch {
    return body;
  }
  let depth = 0;
  const newLine = () => `\n${'  '.repeat(Math.min(depth, deepest))}`;
  return (body.match(token) ?? []).map((part) => {
    if (part === '{' || part === '[') depth++;
    if (part === '}' || part === ']') {
      depth--;
      return newLine() + part;
    }
    return part === ':' ? ': ' : ['{', '[', ','].includes(part) ? part + newLine() : part;
  }).join('');
}

/** A request or a response as it would look on the wire. */
export function message(first: string, headers: Record<string, string[] | null> = {}, body = '') {
  const lines = Object.entries(headers).flatMap(([name, values]) => values?.map((value) => `${name}: ${value}`) ?? []);
  return [first, ...lines, ...(body ? ['', indented(body)] : [])].join('\n');
}
