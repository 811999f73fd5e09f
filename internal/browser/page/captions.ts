// Which field a piece of text is the caption of, where only the layout says so.
import { type Box, area, height, onOneLine, overlap, width } from './box';
import { closest, holds, lineage } from './dom';
import { frameOf, labelsOf } from './fields';
import { toggles } from './roles';
import type { Run, Sight } from './sight';

export interface Field {
  element: Element;
  face: Element;
}

interface Placed extends Field {
  frame: Element;
  box: Box;
}

/** How far above a field its caption may stand, in pixels. */
const reach = 48;

export function captionedBy(sight: Sight, caption: Element, all: Field[]): Field | undefined {
  const runs = sight.runsIn(caption), text = runs[0]?.box;
  if (!text) return undefined;
  // Look no further than the smallest part of the page that has a field at all: a dialog's caption is not for the page behind it.
  for (const group of lineage(caption).slice(0, 7)) {
    const inside = all.filter(field => holds(group, field.face));
    if (inside.length) {
      const placed = inside.map(field => {
        const frame = frameOf(sight, field.face);
        return { ...field, frame, box: sight.seen.get(frame)?.box ?? frame.getBoundingClientRect() };
      });
      const others = sight.runsIn(group).filter(run => !runs.includes(run) && /[\p{L}\p{N}]/u.test(run.text)
        && !placed.some(field => holds(field.frame, run.element)));
      return pick(runs.at(-1)?.box ?? text, caption, placed, others, sight.runsIn(group).find(run => /[\p{L}\p{N}]/u.test(run.text)));
    }
    if (getComputedStyle(group).position === 'fixed') break;
  }
  return undefined;
}

function pick(text: Box, caption: Element, fields: Placed[], others: Run[], firstInGroup: Run | undefined): Field | undefined {
  const clear = (gap: Box) => !others.some(run => area(overlap(run.box, gap)) > 0);
  const nearest = (list: Placed[], distance: (box: Box) => number) => list.sort((a, b) => distance(a.box) - distance(b.box))[0];
  const beside = fields.filter(field => onOneLine(text, field.box));

  const around = fields.find(field => holds(field.frame, caption) || area(overlap(text, field.box)) > area(text) / 2);
  if (around) return around;
  const left = nearest(beside.filter(field => field.box.right <= text.left + 2), box => -box.right);
  const right = nearest(beside.filter(field => field.box.left >= text.right - 2), box => box.left);
  const toRight = right && clear({ ...text, left: text.right + 1, right: right.box.left - 1 }) ? right : undefined;
  // A check box is followed by its words, unless they stand nearer to the next one.
  if (left?.element.matches(toggles) && !hasOwnWords(left) && clear({ ...text, left: left.box.right + 1, right: text.left - 1 })) {
    const startsLine = !others.some(run => onOneLine(run.box, text) && run.box.right <= left.box.left);
    if (!toRight || startsLine || text.left - left.box.right <= toRight.box.left - text.right) return left;
  }
  if (toRight) return toRight;

  const below = nearest(fields.filter(({ box }) => box.top >= text.bottom - 4 && box.left < text.right && box.right > text.left), box => box.top);
  if (below && below.box.top - text.bottom < reach && clear({ ...below.box, top: text.bottom + 2, bottom: below.box.top - 2 })
    && !others.some(run => onOneLine(run.box, below.box) && run.box.right <= below.box.left && run.box.right > text.left)) return below;

  // A group with one field is that field's, whatever help text or toolbar stands between them.
  const [only] = fields;
  const opensGroup = !!firstInGroup && holds(caption, firstInGroup.element);
  const titleLike = !!closest(caption, 'label,legend,dt,th') || (!!only && only.box.top - text.bottom < 3 * height(text) && width(only.box) > 0);
  return fields.length === 1 && only && opensGroup && titleLike && !labelsOf(only.element).some(label => !holds(label, only.element)) ? only : undefined;
}

const hasOwnWords = (field: Field): boolean => labelsOf(field.element).some(label => label.textContent.trim() !== '');
