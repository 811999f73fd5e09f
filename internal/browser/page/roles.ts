// What an element is, what it is called, and whether it can be used.
import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { closest, is, lineage, parentOf } from './dom';
import type { Description } from './protocol';
import type { Sight } from './sight';

const byRole = (roles: string): string => roles.split(' ').map(role => `[role=${role}]`).join(',');

export const toggles = `input[type=checkbox],input[type=radio],[aria-pressed],${byRole('checkbox radio switch menuitemcheckbox menuitemradio')}`;
export const radios = 'input[type=radio],[role=radio]';
export const editors = '[contenteditable]:not([contenteditable=false],[contenteditable]:not([contenteditable=false]) *)';
export const textFields = 'input:not([type=hidden],[type=button],[type=submit],[type=reset],[type=image],[type=checkbox],[type=radio],[type=file]),'
  + `textarea,${editors},${byRole('textbox searchbox spinbutton')}`;
export const dropDowns = 'select,[role=combobox],[aria-haspopup=listbox]';
export const fileFields = 'input[type=file]';
export const fields = `${toggles},${textFields},${dropDowns},${fileFields},${byRole('listbox slider')}`;
/** Controls that are called by the text inside them. */
export const buttons = 'button,a[href],summary,input[type=button],input[type=submit],input[type=reset],input[type=image],'
  + byRole('button link tab menuitem option checkbox radio switch menuitemcheckbox menuitemradio');
export const headings = 'h1,h2,h3,h4,h5,h6,[role=heading]';
export const dialogs = `dialog,${byRole('dialog alertdialog')}`;

const tooltips = ['title', 'alt', 'data-tooltip', 'data-tooltip-content', 'data-title', 'data-tip', 'data-original-title', 'data-bs-title',
  'data-bs-original-title', 'data-tippy-content'];
/** Elements that may be called something other than their text. */
export const named = ['aria-label', 'aria-labelledby', ...tooltips].map(name => `[${name}]`).join(',') + ',svg:has(>title)';

export function roleOf(element: Element): string {
  if (element instanceof HTMLInputElement && !element.hasAttribute('role') && is(element, textFields)) return getRole(element) ?? 'textbox';
  if (is(element, 'th[scope=row]:not([role])')) return 'rowheader';
  return getRole(element) ?? (element.localName === 'p' ? 'paragraph' : is(element, editors) ? 'textbox' : '');
}

export function levelOf(element: Element): number {
  return Number(element.getAttribute('aria-level') ?? /^h([1-6])$/.exec(element.localName)?.[1] ?? (roleOf(element) === 'heading' ? 2 : 0));
}

export function accessibleName(element: Element): string {
  return computeAccessibleName(element, { computedStyleSupportsPseudoElements: true });
}

/** Its tooltips and the names that its author gave it. */
export function givenNames(element: Element): string[] {
  const names = [...tooltips, 'aria-label'].flatMap(name => element.getAttribute(name) ?? []);
  if (element.hasAttribute('aria-labelledby') || element.localName === 'svg') names.push(accessibleName(element));
  return names;
}

/** Whether the page offers it for clicking, or would if it were enabled, though it may have no role. */
export function looksClickable(element: Element): boolean {
  return /^(pointer|not-allowed)$/.test(getComputedStyle(element).cursor) || is(element, 'a,[onclick],[tabindex="0"],[aria-disabled=true]');
}

export function isDisabled(element: Element): boolean {
  const control = closest(element, `${buttons},${fields}`) ?? element;
  if (is(control, ':disabled') || closest(element, '[aria-disabled]')?.getAttribute('aria-disabled') === 'true') return true;
  // A native control works unless the browser says otherwise; anything else has only its looks to go by.
  const style = getComputedStyle(control);
  if (is(control, 'button,input,select,textarea') && style.pointerEvents !== 'none') return false;
  const wrappers = lineage(element).filter(at => at === control || at.textContent === element.textContent).slice(0, 4);
  return style.cursor === 'not-allowed' || wrappers.some(saysDisabled);
}

function saysDisabled(element: Element): boolean {
  return is(element, '[disabled]:not([disabled=false])') || [...element.classList].some(name => /(^|[-_])disabled$/i.test(name));
}

const shortened = (text: string): string => {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > 80 ? line.slice(0, 80) + '…' : line;
};

export function describe(sight: Sight, element: Element): Description {
  const text = is(element, `${textFields},${dropDowns}`) ? '' : sight.textOf(element);
  const name = (is(element, dialogs) && accessibleName(element)) || text || accessibleName(element) || element.getAttribute('placeholder')
    || sight.textOf(element);
  const id = element.getAttribute('id');
  return { role: roleOf(element) || (name ? 'text' : `<${element.localName}${id ? ` id="${id}"` : ''}>`), name: shortened(name) };
}

export function describeInPlace(sight: Sight, element: Element): Description {
  const own = sight.textOf(element);
  let around = parentOf(element);
  while (around && sight.textOf(around) === own) around = parentOf(around);
  return { ...describe(sight, element), near: around ? shortened(sight.textOf(around)) : '' };
}
