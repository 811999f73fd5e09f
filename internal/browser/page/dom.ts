// The tree as it is drawn: through open shadow roots and slots.

export function parentOf(node: Node): Element | null {
  const slot = node instanceof Element || node instanceof Text ? node.assignedSlot : null;
  // A form's fields hide its properties of the same names.
  const parent = slot ?? (node instanceof HTMLFormElement ? Reflect.get(Node.prototype, 'parentNode', node) : node.parentNode);
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** The element itself, then its ancestors. */
export function lineage(element: Element): Element[] {
  const line: Element[] = [];
  for (let at: Element | null = element; at; at = parentOf(at)) line.push(at);
  return line;
}

/** A form's fields hide its own methods by their names, and one may well be called "matches". */
export function is(element: Element | null | undefined, selector: string): boolean {
  return !!element && Element.prototype.matches.call(element, selector);
}

export function closest(element: Element, selector: string): Element | undefined {
  for (let at: Element | null = element; at; at = parentOf(at)) if (is(at, selector)) return at;
  return undefined;
}

export function holds(ancestor: Element, element: Element): boolean {
  for (let at: Element | null = element; at; at = parentOf(at)) if (at === ancestor) return true;
  return false;
}

export function focused(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export function elementAt(x: number, y: number): Element | null {
  let element = document.elementFromPoint(x, y);
  while (element?.shadowRoot) {
    const inner = element.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

/** The elements that an attribute such as aria-labelledby names. */
export function referredBy(element: Element, attribute: string): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  return (element.getAttribute(attribute) ?? '').split(/\s+/).flatMap(id => (id && root.getElementById(id)) || []);
}

export function isFloating(element: Element): boolean {
  const { position } = getComputedStyle(element);
  return position === 'fixed' || position === 'absolute';
}

export function isTransparent(colour: string): boolean {
  return /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);
}

/** Whether the element is drawn as a box of its own, with a border or a shadow. */
export function isFramed(element: Element): boolean {
  const style = getComputedStyle(element);
  return style.boxShadow !== 'none' || (parseFloat(style.borderLeftWidth) > 0 && parseFloat(style.borderTopWidth) > 0);
}
