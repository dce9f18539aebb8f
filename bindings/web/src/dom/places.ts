// Where a DOM event happened, whatever shadow roots and CSS transforms lie between.

const WIDGETS = "a[href], button, input, label, select, summary, textarea";

function originOf(event: Event): EventTarget | undefined {
  return event.composedPath()[0];
}

export function isTyping(event: Event): boolean {
  const origin = originOf(event);
  return origin instanceof HTMLElement && (origin.isContentEditable || origin.matches("input, textarea, select"));
}

/** Whether it is for a button, a link or a field that is inside the element. */
export function isForWidget(event: Event, element: HTMLElement): boolean {
  const path = event.composedPath();
  return path.slice(0, path.indexOf(element)).some((each) => each instanceof Element && each.matches(WIDGETS));
}

export function holdsPointer(element: HTMLElement): boolean {
  return (element.getRootNode() as Partial<DocumentOrShadowRoot>).pointerLockElement === element;
}

/** In the element's own CSS pixels, from inside its border. */
export function placeOf(event: MouseEvent, element: HTMLElement): [number, number] {
  const box = element.getBoundingClientRect();
  const unscale = (own: number, shown: number): number => (Math.abs(own - shown) >= 1 ? own / shown : 1);
  return [
    (event.clientX - box.left) * unscale(element.offsetWidth, box.width) - element.clientLeft,
    (event.clientY - box.top) * unscale(element.offsetHeight, box.height) - element.clientTop,
  ];
}
