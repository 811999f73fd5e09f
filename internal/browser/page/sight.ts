// One look at the page: every element and piece of text that a person can see, in reading order.
import { type Box, height, nowhere, onOneLine, plain, showsIn, union, viewport } from './box';
import { afterClipping, contentRegion, documentRegion, onceDrawn } from './clip';
import { is, isTransparent, lineage } from './dom';

/** A piece of visible text. */
export interface Run {
  node: Node;
  element: Element;
  box: Box;
  /** As drawn, and what separates it from the run before. */
  text: string;
  gap: '' | ' ' | '\n';
  /** As the page's author wrote it, before styling changed its case or spacing. */
  written: string;
  writtenGap: '' | ' ';
}

/** A stretch of the page: elements from..to in reading order, and runs firstRun up to endRun. */
export interface Span {
  from: number;
  to: number;
  firstRun: number;
  endRun: number;
}

export interface Seen extends Span {
  box: Box;
}

/** Where in-flow and absolutely placed content can be seen. */
interface Regions {
  flow: Box;
  absolute: Box;
  /** What its ancestors leave of it. */
  opacity: number;
}

const opaqueLeaves = new Set(['input', 'textarea', 'select', 'iframe', 'canvas', 'video', 'audio', 'object', 'noscript', 'progress', 'meter']);
/** Parts of an SVG picture that are drawn only where something else refers to them. */
const definitions = new Set(['defs', 'symbol', 'clipPath', 'mask', 'pattern', 'marker']);

export class Sight {
  readonly runs: Run[] = [];
  readonly seen = new Map<Element, Seen>();
  readonly roots: (Document | ShadowRoot)[] = [document];

  private readonly range = document.createRange();
  private visited = 0;
  private lastLine: Box = nowhere;
  private spaced = false;
  private broken = false;

  constructor() {
    // A document that has only just been created has no root yet.
    if (!document.firstElementChild) return;
    const region = documentRegion();
    this.visit(document.documentElement, { flow: region, absolute: region, opacity: 1 });
  }

  /** Elements that match a selector, visible or not. */
  all(selector: string): Element[] {
    return this.roots.flatMap(root => [...root.querySelectorAll(selector)]);
  }

  visible(selector: string): Element[] {
    return this.all(selector).filter(element => this.seen.has(element));
  }

  boxOf(element: Element): Box {
    return this.seen.get(element)?.box ?? nowhere;
  }

  runsIn(place: Element | Span): Run[] {
    const span = place instanceof Element ? this.seen.get(place) : place;
    return span ? this.runs.slice(span.firstRun, span.endRun) : [];
  }

  textOf(place: Element | Span): string {
    return drawnText(this.runsIn(place));
  }

  /** Returns the box of what can be seen of the element, if anything can. */
  private visit(element: Element, outer: Regions): Box | undefined {
    const style = getComputedStyle(element);
    const { display, position } = style;
    if (display === 'none') return undefined;
    const opacity = outer.opacity * Number(style.opacity), floating = position === 'absolute' || position === 'fixed';
    if (opacity < 0.02 || style.filter.includes('opacity(0)') || (floating && isTurnedAway(element, style))) return undefined;
    const from = this.visited++, firstRun = this.runs.length;
    const inline = display === 'inline' || display === 'contents';
    // Each side of a DOMRect, like each property of a style, is a call into the browser.
    const own = plain(element.getBoundingClientRect());
    const region = afterClipping(regionOf(element, position, outer), own, style, floating);
    const skipping = inline ? 'visible' : style.contentVisibility;
    const flow = inline ? region : contentRegion(skipping === 'auto' ? onceDrawn(region, own) : region, element, own, style);
    // Absolutely placed content escapes the clipping of ancestors that are not its containing block.
    const escapes = flow !== outer.absolute && position === 'static' && region === outer.flow && style.transform === 'none';
    const inner = { flow, absolute: escapes ? outer.absolute : flow, opacity };
    const painted = style.visibility === 'visible', shown = painted && showsIn(own, region);

    const tag = element.localName;
    this.cross(tag, display, inline);
    if (shown && opaqueLeaves.has(tag)) this.addControlText(element, own, style);
    const closed = opaqueLeaves.has(tag) || definitions.has(tag) || skipping === 'hidden';
    const content = closed ? undefined : this.visitContent(element, style, inner, painted);
    this.cross(tag, display, inline);

    const box = shown ? own : content;
    if (box) this.seen.set(element, { from, to: this.visited - 1, firstRun, endRun: this.runs.length, box });
    return box;
  }

  private visitContent(element: Element, style: CSSStyleDeclaration, regions: Regions, painted: boolean): Box | undefined {
    if (element.shadowRoot) this.roots.push(element.shadowRoot);
    let whole: Box | undefined;
    for (const child of drawnChildren(element)) {
      let box: Box | undefined;
      if (child instanceof Element) box = this.visit(child, regions);
      else if (child instanceof Text && painted) box = this.visitText(child, element, style, regions.flow);
      if (box) whole = whole ? union(whole, box) : box;
    }
    return whole;
  }

  private visitText(node: Text, element: Element, style: CSSStyleDeclaration, region: Box): Box | undefined {
    const raw = node.data, text = raw.trim();
    if (!text) {
      this.spaced ||= raw !== '';
      return undefined;
    }
    if (isInkless(style)) return undefined;
    this.range.selectNodeContents(node);
    const lines = Array.from(this.range.getClientRects(), plain);
    if (!lines.some(line => showsIn(line, region))) return undefined;
    this.spaced ||= !raw.startsWith(text);
    const box = this.add(node, element, text, lines, style);
    this.spaced = !raw.endsWith(text);
    return box;
  }

  /** What is typed into a field is not the page's text, but a button's caption and a list's choice are. */
  private addControlText(element: Element, box: Box, style: CSSStyleDeclaration): void {
    let text = '';
    if (element instanceof HTMLSelectElement) {
      const options = element.multiple || element.size > 1 ? element.options : element.selectedOptions;
      text = [...options].filter(o => !o.hidden).map(o => o.label).join(' ');
    } else if (element instanceof HTMLInputElement && ['button', 'submit', 'reset'].includes(element.type)) {
      text = element.value || { submit: 'Submit', reset: 'Reset' }[element.type] || '';
    }
    if (!text.trim()) return;
    this.spaced = true;
    this.add(element, element, text.trim(), [box], style);
    this.spaced = true;
  }

  private add(node: Node, element: Element, source: string, lines: Box[], style: CSSStyleDeclaration): Box {
    const gap = this.gapBefore(lines[0] ?? nowhere);
    const folded = source.replace(/\s+/g, ' '), box = lines.reduce(union);
    this.runs.push({
      node, element, box, gap,
      text: transformed(folded, style.textTransform, gap === ''),
      // Component libraries draw a two-character button as "提 交".
      written: folded.length !== 3 || folded[1] !== ' ' ? folded : folded.replace(/^(\p{sc=Han}) (\p{sc=Han})$/u, '$1$2'),
      writtenGap: this.spaced || (this.broken && gap !== '') ? ' ' : '',
    });
    this.lastLine = lines.at(-1) ?? nowhere;
    this.spaced = this.broken = false;
    return box;
  }

  /** Markup says little about spacing: flex items may touch and inline links may stand apart. So measure it. */
  private gapBefore(line: Box): Run['gap'] {
    const last = this.lastLine;
    if (!onOneLine(last, line)) return this.broken ? '\n' : this.spaced ? ' ' : '';
    const distance = Math.max(line.left - last.right, last.left - line.right);
    return this.spaced || distance > 0.2 * Math.min(height(line), height(last)) ? ' ' : '';
  }

  private cross(tag: string, display: string, inline: boolean): void {
    this.broken ||= !inline || tag === 'br';
    this.spaced ||= display === 'table-cell' || tag === 'button' || tag === 'br';
  }
}

export const drawnText = (runs: Run[]): string => runs.map((run, i) => (i ? run.gap : '') + run.text).join('');
export const writtenText = (runs: Run[]): string => runs.map((run, i) => (i ? run.writtenGap : '') + run.written).join('');
export const covers = (span: Span, inner: Span): boolean => span.from <= inner.from && inner.from <= span.to;

function regionOf(element: Element, position: string, outer: Regions): Box {
  if (position !== 'absolute' && position !== 'fixed') return outer.flow;
  // Nothing clips the browser's top layer.
  if (is(element, ':popover-open,:modal')) return position === 'fixed' ? viewport() : documentRegion();
  if (position === 'absolute') return outer.absolute;
  // Inside a transformed ancestor, which is then its offset parent, a fixed element scrolls with the page.
  return element instanceof HTMLElement && element.offsetParent ? outer.absolute : viewport();
}

function drawnChildren(element: Element): Iterable<Node> {
  if (element instanceof HTMLDetailsElement && !element.open) return [...element.querySelectorAll(':scope > summary')].slice(0, 1);
  if (element instanceof HTMLSlotElement && element.assignedNodes().length) return element.assignedNodes();
  const children: Node[] = [];
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The back of a flip card. */
function isTurnedAway(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.backfaceVisibility !== 'hidden') return false;
  let turned = new DOMMatrix(style.transform);
  for (const around of lineage(element).slice(1).map(at => getComputedStyle(at))) {
    if (around.transformStyle !== 'preserve-3d') break;
    turned = new DOMMatrix(around.transform).multiply(turned);
  }
  return turned.m33 < 0;
}

function isInkless(style: CSSStyleDeclaration): boolean {
  return isTransparent(style.webkitTextFillColor) && !style.backgroundClip.includes('text') && style.textShadow === 'none'
    && !parseFloat(style.webkitTextStrokeWidth);
}

function transformed(text: string, transform: string, midWord: boolean): string {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  if (transform === 'capitalize') return text.replace(midWord ? /\s\p{L}/gu : /(^|\s)\p{L}/gu, start => start.toUpperCase());
  return text;
}
