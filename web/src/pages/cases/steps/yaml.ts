import { isNode, parseDocument, Scalar, type Document } from 'yaml';

/** Every value is read as text, so `007` and `1.10` are written back as they were typed. */
export const read = (text: string): Document => parseDocument(text, { schema: 'failsafe', keepSourceTokens: true, prettyErrors: false });

export const write = (document: Document) =>
  document.toString({ lineWidth: 0, flowCollectionPadding: false, verifyAliasOrder: false, doubleQuotedMinMultiLineLength: Infinity });

/** Text in the place of an older node, with its comments. It is quoted wherever Sentinel would refuse or misread it bare. */
export function scalarOf(text: string, old?: unknown, inFlow = false) {
  const scalar = new Scalar(text);
  if (isNode(old)) Object.assign(scalar, { comment: old.comment, commentBefore: old.commentBefore, anchor: 'anchor' in old ? old.anchor : undefined });
  const risky = /^(|~|null|<<|=)$|#|^\s|\s$|^(---|\.\.\.)/i.test(text) || (inFlow && /[?:]/.test(text)) || !!scalar.comment;
  if (/[\p{Cc}\u2028\u2029]/u.test(text)) scalar.type = Scalar.QUOTE_DOUBLE;
  else if (risky) scalar.type = Scalar.QUOTE_SINGLE;
  return scalar;
}
