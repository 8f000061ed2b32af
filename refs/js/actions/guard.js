// Confirms in the page that a press reached its element, and stops one that would land on another.

const PRESS_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "contextmenu", "dblclick"];
// If the command is killed, the guard must not linger over a person's own clicks.
const GUARD_LIFETIME_MS = 5000;

/** @type {{element: Element, point: Point, box: DOMRect, landed?: boolean, stoppedAt?: Element, lost?: string, stop: () => void} | undefined} */
let guardedPress;

/** @param {Element} element @param {Point} point */
function guardPress(element, point) {
  guardedPress?.stop();
  const expires = performance.now() + GUARD_LIFETIME_MS;
  const stop = listenDuringAction(PRESS_EVENTS, (/** @type {MouseEvent} */ event) => {
    const isOurs = event.isTrusted && Math.hypot(event.clientX - press.point.x, event.clientY - press.point.y) < 3;
    if (!isOurs || (press.landed === undefined && event.timeStamp > expires)) return;
    // From the window, a closed shadow root hides the real target.
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const onElement = reaches(element, target) || (closedRoots.has(target) && reaches(element, elementAt(press.point.x, press.point.y)));
    press.landed ??= onElement;
    if (!press.landed) {
      press.stoppedAt ??= target;
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "pointerup" && !onElement && event.button === 0) {
      // A menu that opens on the press takes the release, and that is its design. These two are no one's design.
      if (hasShifted(press)) press.lost = "moved away";
      else if (!element.isConnected && closestDrawn(target, (each) => isCopyOf(each, element))) press.lost = "was drawn anew";
    }
  });
  /** @type {NonNullable<typeof guardedPress>} */
  const press = { element, point, box: surfaceOf(element).getBoundingClientRect(), stop };
  guardedPress = press;
}

/** @param {{element: Element, box: DOMRect}} press */
function hasShifted({ element, box }) {
  const now = surfaceOf(element).getBoundingClientRect();
  return now.width > 0 && Math.hypot(now.x - box.x, now.y - box.y) > 3;
}

/** @param {Element} one @param {Element} other */
function isCopyOf(one, other) {
  /** @param {Element} element */
  const markup = (element) => element.outerHTML.replace(/ data-ref="e\d+"/g, "");
  return one.localName === other.localName && markup(one) === markup(other);
}

/**
 * Says whether the press reached its element. Go asks before it lets the button go. If the press has moved the
 * element, as a message that appears on blur does, the answer is where to let go instead.
 */
ops.pressLanded = (/** @type {{follow?: boolean}} */ { follow }) => {
  if (!guardedPress) throw new Refusal("not_delivered", "the page was replaced during the press", { lasting: true });
  const { element, landed, stoppedAt } = guardedPress;
  // A page's own listener on the window can hide the event from ours, but not the state that it causes.
  // Without a doctype, a bare :active matches only links.
  if (landed ?? surfaceOf(element).matches(":is(*):active")) {
    const missed = follow && hasShifted(guardedPress) && !reaches(element, elementAt(guardedPress.point.x, guardedPress.point.y));
    if (missed) guardedPress.point = trySpots(element, surfaceOf(element), {}).point ?? guardedPress.point;
    return missed ? guardedPress.point : undefined;
  }
  if (stoppedAt) throw element.isConnected ? obstruction(element, stoppedAt) : new Refusal("detached", "the element was replaced as the pointer came");
  throw new Refusal("not_delivered", "did not get the press", { element, lasting: true, hint: "tabwire screenshot    # shows what lies there" });
};

/** What is wrong with the click that has ended, if anything. */
function strayedClick() {
  const press = guardedPress;
  guardedPress = undefined;
  return press?.lost ? new Refusal("not_delivered", `${press.lost} between the press and the release, and got no click`, { element: press.element }) : undefined;
}

/** The explicit way past a cover: a click made by script, which the page can tell from a real one. */
ops.clickByScript = (/** @type {{ref: number}} */ { ref }) => {
  const element = elementOf(ref);
  if (isDisabled(element)) throw new Refusal("disabled", "is disabled", { element });
  markActedOn(element);
  element.dispatchEvent(new PointerEvent("click", { bubbles: true, cancelable: true, composed: true, view: window }));
};
