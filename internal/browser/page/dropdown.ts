// A drop-down as a person sees it: its options are the words that appear when its box is clicked.
import { isAnimated } from './aim';
import type { Field } from './captions';
import { closest, focused, holds, is, isFloating, lineage, referredBy } from './dom';
import { frameOf, typedValue } from './fields';
import { Blocked } from './protocol';
import { describe, dropDowns, textFields } from './roles';
import { blockOf, choicesIn, crossOf, hasWords, liesIn, phrasesIn, selectedLabels } from './shown';
import type { Run, Sight } from './sight';
import { Fit, fit, spoken } from './wording';

const marked = '[role=option],[role=menuitem],[role=menuitemradio],[role=menuitemcheckbox],[role=treeitem]';

export const includes = (labels: string[], label: string): boolean => labels.some(one => spoken(one) === spoken(label));

/** The options with that label, or else with the next kind of name. Never a partial match: "Team Plus" is not "Team". */
function called<T>(value: string, options: T[], namesOf: (option: T) => string[][]): T[] {
  const names = options.map(namesOf), wanted = spoken(value);
  for (let tier = 0; tier < (names[0]?.length ?? 0); tier++) {
    for (const same of [(name: string) => name.trim() === value, (name: string) => name !== '' && spoken(name) === wanted]) {
      const found = options.filter((_, i) => names[i]?.[tier]?.some(same));
      if (found.length) return found;
    }
  }
  return [];
}

export function onlyOption<T extends Element>(sight: Sight, value: string, options: T[], namesOf: (option: T) => string[][]): T {
  const found = called(value, options, namesOf), [first] = found;
  if (!first) {
    throw new Blocked({ code: 'no-option', wanted: value, offered: options.slice(0, 40).flatMap(option => namesOf(option)[0]?.[0] ?? []) });
  }
  if (found.length > 1) throw new Blocked({ code: 'ambiguous', count: found.length, found: found.slice(0, 8).map(one => describe(sight, one)) });
  return first;
}

/** An option may add a description or a tick to its label. */
export function labelOf(sight: Sight, option: Element): string {
  const block = sight.runsIn(option).filter(run => hasWords(run.text)).map(run => blockOf(run.element))[0];
  return sight.textOf(block && holds(option, block) ? block : option).split('\n')[0] ?? '';
}

/** Whether the option, or the row that holds nothing else, matches a selector. */
export function rowMatches(sight: Sight, option: Element, selector: string): boolean {
  return lineage(option).slice(0, 2).some(row => sight.textOf(row) === sight.textOf(option) && is(row, selector));
}

/** One step's view of a drop-down, from before it is opened. */
export class DropDown {
  readonly field: Element;
  readonly frame: Element;
  readonly isNative: boolean;
  /** The text that was on the page while the list was closed. */
  private readonly before: Map<Node, string>;
  private readonly shownBefore: string[];
  /** Every option that the list has offered, as spoken. */
  private readonly known = new Set<string>();
  /** The options that were ticked when they were last in view. */
  private readonly lastTicked = new Set<string>();
  /** The options that were aimed at. A list that has said it is closed may show them for some frames more. */
  private readonly aimedAt = new Set<Element>();
  private wasExpanded = false;
  private isMenu = false;

  constructor(sight: Sight, { element, face }: Field) {
    this.field = element;
    this.frame = frameOf(sight, face);
    this.isNative = element instanceof HTMLSelectElement && face === element;
    const isOnOffer = (run: Run) => !!closest(run.element, marked) && (this.isExpanded() || (this.isListBox() && holds(element, run.element)));
    this.before = new Map(sight.runs.filter(run => !isOnOffer(run)).map(run => [run.node, run.text]));
    this.shownBefore = this.inBox(sight);
    if (element instanceof HTMLSelectElement) for (const option of element.options) this.known.add(spoken(option.label));
  }

  isListBox(): boolean {
    return is(this.field, '[role=listbox]');
  }

  isExpanded(): boolean {
    const parts = [this.field, this.frame, closest(this.field, dropDowns), ...this.frame.querySelectorAll(dropDowns)];
    return parts.some(part => part?.getAttribute('aria-expanded') === 'true');
  }

  options(sight: Sight): Element[] {
    const { field, frame } = this;
    if (this.isNative) return [];
    const fresh = sight.runs.filter(run => !this.before.has(run.node) && (this.isListBox() || !liesIn(sight, run, frame)));
    const owned = [field, frame].flatMap(part => [...referredBy(part, 'aria-controls'), ...referredBy(part, 'aria-owns')]);
    // Other text may appear at the same time, such as another field's error message, so take the surest sign there is.
    const signs: ((run: Run) => boolean)[] = [
      run => owned.some(list => holds(list, run.element)),
      run => !!closest(run.element, marked),
      run => !!this.popupOf(run.element) && !closest(run.element, '[role=alert],[role=status]'),
      run => lineage(frame).slice(0, 3).some(at => holds(at, run.element)) && !closest(run.element, '[role=alert],[role=status]'),
    ];
    const runs = signs.map(sign => fresh.filter(sign)).find(list => list.length) ?? [];
    const options = [...new Set(runs.map(run => this.optionAround(run.element)))];
    for (const option of options) this.known.add(spoken(labelOf(sight, option)));
    this.isMenu ||= !is(field, `${dropDowns},input`) && options.some(option => is(option, '[role=menuitem],a[href]'));
    return options;
  }

  private optionAround(text: Element): Element {
    const item = closest(text, `${marked},li,[data-value]`);
    return item && !holds(item, this.frame) && !item.querySelector(`${marked},li`) ? item : blockOf(text);
  }

  private popupOf(element: Element): Element | undefined {
    return lineage(element).findLast(at => !holds(at, this.frame) && isFloating(at));
  }

  find(sight: Sight, value: string): Element {
    const found = onlyOption(sight, value, this.options(sight), option => [
      [sight.textOf(option)], [labelOf(sight, option)], ['data-value', 'value'].flatMap(name => option.getAttribute(name) ?? []),
    ]);
    this.aimedAt.add(found);
    return found;
  }

  /** A list that is fading away, or that its field says is closed, is closing. */
  phase(sight: Sight): 'open' | 'closing' | 'closed' {
    const options = this.options(sight), [first] = options, expanded = this.isExpanded();
    const saysClosed = this.wasExpanded && !expanded;
    this.wasExpanded ||= expanded;
    if (!first || this.isListBox()) return 'closed';
    if (saysClosed) return options.some(one => closest(one, `${marked},[role=listbox]`)) || isAnimated(first) ? 'closing' : 'closed';
    return isAnimated(first) ? 'closing' : 'open';
  }

  private inBox(sight: Sight): string[] {
    if (this.field instanceof HTMLSelectElement) return selectedLabels(this.field, this.isNative ? this.field : this.frame);
    if (this.isListBox()) return [...this.field.querySelectorAll('[aria-selected=true]')].map(option => labelOf(sight, option));
    const shown = choicesIn(sight, this.frame).map(choice => choice.text);
    return shown.length || !is(this.field, 'input[readonly]') ? shown : [typedValue(this.field)].filter(Boolean);
  }

  private isKnown(label: string): boolean {
    return this.known.has(spoken(label));
  }

  /** What the box shows, and what is ticked in a multiple list whose box only sums its choices up. */
  chosen(sight: Sight): string[] {
    const shown = this.inBox(sight).flatMap(text => {
      const parts = text.split(/\s*[,，、;；]\s*/);
      return !this.isKnown(text) && parts.some(part => this.isKnown(part)) ? parts : text;
    });
    return [...new Set([...shown, ...this.ticks(sight)])];
  }

  /** In a single list the same mark may mean only that the pointer is there. */
  private ticks(sight: Sight): string[] {
    const options = is(this.field, 'select') ? [] : this.options(sight);
    const ticked = options.filter(option => rowMatches(sight, option, '[aria-selected=true],[aria-checked=true],:has(input:checked)'));
    const isMultiple = ticked.length > 1 || this.shownBefore.some(text => /^\+ ?\d/.test(text))
      || ticked.some(option => closest(option, '[aria-multiselectable=true]') ?? rowMatches(sight, option, ':has([type=checkbox])'));
    const labels = isMultiple ? ticked.map(option => labelOf(sight, option)) : [];
    for (const option of options) this.lastTicked.delete(labelOf(sight, option));
    for (const label of labels) this.lastTicked.add(label);
    return labels;
  }

  /** Whether the drop-down has taken an option that was clicked. */
  hasTaken(sight: Sight, label: string): boolean {
    const chosen = this.chosen(sight);
    const typed = is(this.field, 'input') && this.phase(sight) === 'closed' ? [typedValue(this.field)].filter(Boolean) : [];
    const faint = is(this.field, 'select') ? [] : phrasesIn(sight, this.frame).map(phrase => phrase.text);
    const isSummedUp = chosen.some(text => !this.isKnown(text) && /\d/.test(text));
    if (includes([...chosen, ...typed, ...faint, ...(isSummedUp ? this.lastTicked : [])], label)) return true;
    if (this.isMenu || !this.frame.isConnected) return true;
    // A box may put the choice in other words: with its path, as a code, or as a count.
    const ownWords = [...chosen, ...typed].filter(text => !this.isKnown(text));
    if (ownWords.some(text => !includes(this.shownBefore, text) || fit(text, spoken(label)) !== Fit.None)) return true;
    // One that stays empty may have handed the choice on, as a list of actions or of things to add does.
    return !chosen.some(text => this.isKnown(text)) && this.isEchoed(sight, label);
  }

  private isEchoed(sight: Sight, label: string): boolean {
    const list = [...this.aimedAt, ...(this.phase(sight) === 'closed' ? [] : this.options(sight))];
    return sight.runs.some(run => this.before.get(run.node) !== run.text && spoken(run.text).includes(spoken(label))
      && !list.some(option => holds(option, run.element)));
  }

  /** Earlier choices that are still there beside the wanted ones. */
  surplus(sight: Sight, wanted: string[]): string[] {
    if (this.isMenu) return [];
    return this.chosen(sight).filter(label => !includes(wanted, label)
      && (this.isKnown(label) || (includes(this.shownBefore, label) && !!this.removerOf(sight, label))));
  }

  removerOf(sight: Sight, label: string): Element | undefined {
    const tag = phrasesIn(sight, this.frame).find(phrase => spoken(phrase.text) === spoken(label));
    return tag && crossOf(sight, this.frame, tag);
  }

  scroller(sight: Sight): Element | undefined {
    const first = this.options(sight).at(-1);
    const scrolls = (at: Element) => at.scrollHeight > at.clientHeight + 4 && at.clientHeight > 40 && getComputedStyle(at).overflowY !== 'visible';
    return first && lineage(first).find(at => (at === this.field || !holds(at, this.frame)) && scrolls(at));
  }

  searchField(sight: Sight): Element | undefined {
    const [first] = this.options(sight), list = first && this.popupOf(first), active = focused();
    const belongs = (field: Element) => holds(this.frame, field) || (sight.seen.has(field) && (list ? holds(list, field) : !!this.popupOf(field)));
    return [...(active ? [active] : []), ...(list?.querySelectorAll(textFields) ?? [])]
      .find(field => is(field, textFields) && !is(field, '[readonly]') && belongs(field));
  }
}
