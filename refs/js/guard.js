// Confirms in the page that input reached its element, and stops a press that would land on another.

const PRESS_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "contextmenu", "dblclick"];
// If the command is killed, the guard must not linger over a person's own clicks.
const GUARD_LIFETIME_MS = 5000;

/** @type {{element: Element, box: DOMRect, landed?: boolean, stoppedAt?: Element, strayed?: boolean, stop: () => void} | undefined} */
let guardedPress;

/**
 * Listens on the window until the action ends, ahead of the page's handlers on elements.
 * @param {string[]} types @param {(event: any) => void} handle
 * @returns {() => void} stops early
 */
function listenDuringAction(types, handle) {
  const controller = new AbortController();
  for (const type of types) addEventListener(type, handle, { capture: true, signal: controller.signal });
  const stop = () => controller.abort();
  whenActionEnds(stop);
  return stop;
}

/** @param {Element} element @param {Point} point */
function guardPress(element, point) {
  guardedPress?.stop();
  const expires = performance.now() + GUARD_LIFETIME_MS;
  const stop = listenDuringAction(PRESS_EVENTS, (/** @type {MouseEvent} */ event) => {
    const isOurs = event.isTrusted && Math.hypot(event.clientX - point.x, event.clientY - point.y) < 3;
    if (!isOurs || (press.landed === undefined && event.timeStamp > expires)) return;
    // From the window, a closed shadow root hides the real target.
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const onElement = reaches(element, target) || (closedRoots.has(target) && reaches(element, elementAt(point.x, point.y)));
    press.landed ??= onElement;
    if (!press.landed) {
      press.stoppedAt ??= target;
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click" && !onElement) {
      // A menu that opens on the press takes the release, and that is its design. A target that fled got no click.
      const now = element.getBoundingClientRect();
      press.strayed = element.isConnected && now.width > 0 && Math.hypot(now.x - press.box.x, now.y - press.box.y) > 3;
    }
  });
  /** @type {NonNullable<typeof guardedPress>} */
  const press = { element, box: element.getBoundingClientRect(), stop };
  guardedPress = press;
}

/** Says whether the press reached its element. Go asks before it lets the button go. */
ops.pressLanded = () => {
  if (!guardedPress) throw new Refusal("not_delivered", "the page was replaced during the press", { lasting: true });
  const { element, landed, stoppedAt } = guardedPress;
  // A page's own listener on the window can hide the event from ours, but not the state that it causes.
  if (landed ?? surfaceOf(element).matches(":active")) return;
  if (stoppedAt) throw element.isConnected ? obstruction(element, stoppedAt) : new Refusal("detached", "the element was replaced as the pointer came");
  throw new Refusal("not_delivered", "did not get the press", { element, lasting: true, hint: "tabwire screenshot    # shows what lies there" });
};

/** What is wrong with the click that has ended, if anything. */
function strayedClick() {
  const press = guardedPress;
  guardedPress = undefined;
  return press?.strayed ? new Refusal("not_delivered", "moved away between the press and the release", { element: press.element }) : undefined;
}

/** Says whether the pointer now rests on an element. */
ops.hovered = (/** @type {{ref: number, point: Point}} */ { ref, point }) => {
  const element = elementOf(ref);
  const hit = elementAt(point.x, point.y);
  // What the hover itself brings up may well lie over the element.
  if (surfaceOf(element).matches(":hover") || hoveredOnce === element) return;
  throw reaches(element, hit) ? new Refusal("not_delivered", "did not notice the pointer", { element }) : obstruction(element, hit);
};

/** @type {Element | undefined} */
let hoveredOnce;

ops.expectHover = (/** @type {{ref: number}} */ { ref }) => {
  const element = elementOf(ref);
  whenActionEnds(() => (hoveredOnce = undefined));
  listenDuringAction(["pointerover", "pointermove"], (/** @type {Event} */ event) => {
    if (event.isTrusted && reaches(element, /** @type {Element} */ (event.composedPath()[0]))) hoveredOnce = element;
  });
};

/** The explicit way past a cover: a click made by script, which the page can tell from a real one. */
ops.clickByScript = (/** @type {{ref: number}} */ { ref }) => {
  const element = elementOf(ref);
  if (isDisabled(element)) throw new Refusal("disabled", "is disabled", { element });
  markActedOn(element);
  element.dispatchEvent(new PointerEvent("click", { bubbles: true, cancelable: true, composed: true, view: window }));
};
