// Confirms in the page that a press reached its element, and stops one that would land on another.

const PRESS_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "contextmenu", "dblclick"];
// If the command is killed, the guard must not linger over a person's own clicks.
const GUARD_LIFETIME_MS = 5000;
const COVERED = "was covered";
const DISABLED = "was disabled";

/**
 * @typedef {object} Press
 * @property {Element} element
 * @property {Point} point
 * @property {DOMRect} box
 * @property {Event[]} events
 * @property {boolean} [landed]
 * @property {Element} [stoppedAt] what it would have landed on instead
 * @property {boolean} [reused] the element became another row's, and gets none of it from then on
 * @property {boolean} [leftField] it took the focus from a field, and until then nothing was in the way
 * @property {string} [lost] why its release made no click
 * @property {() => void} stop
 */

/** @type {Press | undefined} */
let guardedPress;

/** @param {Element} element @param {Point} point */
function guardPress(element, point) {
  guardedPress?.stop();
  const expires = performance.now() + GUARD_LIFETIME_MS;
  const changes = changeCount;
  const list = new ListBefore(element);
  const stop = listenDuringAction([...PRESS_EVENTS, "change", "blur"], (/** @type {MouseEvent} */ event) => {
    if (!PRESS_EVENTS.includes(event.type) && press.events.at(-1)?.type === "mousedown") {
      const [left] = event.composedPath();
      press.leftField ||= left instanceof Element && kindOf(left) !== "" && !isDisabled(element) && isOpenTo(press);
    }
    const isOurs = event.isTrusted && Math.hypot(event.clientX - press.point.x, event.clientY - press.point.y) < 3;
    if (!isOurs || (press.landed === undefined && event.timeStamp > expires)) return;
    // From the window, a closed shadow root hides the real target.
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const onElement = reaches(element, target) || (closedRoots.has(target) && reaches(element, elementAt(press.point.x, press.point.y)));
    if (press.landed === undefined) {
      press.reused = changeCount !== changes && list.mayHaveTurnedOver() && isReused(element);
      press.landed = onElement && !press.reused;
    } else if (press.landed && event.type === "pointerup" && event.button === 0) {
      const isFirst = !press.events.some(({ type }) => type === "pointerup");
      press.reused ||= isFirst && list.hasShifted();
      press.lost ??= lossOf(press, onElement ? undefined : target, isFirst);
    }
    press.events.push(event);
    if (press.landed && !press.reused) return;
    press.stoppedAt ??= target;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  /** @type {Press} */
  const press = { element, point, box: surfaceOf(element).getBoundingClientRect(), events: [], stop };
  guardedPress = press;
}

/**
 * Why a release makes no click.
 * @param {Press} press @param {Element | undefined} instead what the release is on @param {boolean} isFirst
 */
function lossOf(press, instead, isFirst) {
  const { element, reused } = press;
  if (reused) return "became another row's";
  if (instead && hasShifted(press)) return "moved away";
  if (instead && !element.isConnected && closestDrawn(instead, (each) => isCopyOf(each, element))) return "was drawn anew";
  // The first click of two may rightly disable or cover its button.
  if (!isFirst || opensOnPress(press)) return undefined;
  if (isDisabled(element)) return DISABLED;
  return instead && isVisible(surfaceOf(element)) && !isOpenTo(press) ? COVERED : undefined;
}

/** @param {Press} press */
function isOpenTo({ element, point }) {
  return reaches(element, elementAt(point.x, point.y));
}

/** A menu that opens on the press, or a picker that opens on focus, takes the release, and that is its design. @param {Press} press */
function opensOnPress({ element, events }) {
  return FIELD_ROLES.has(roleOf(element)) || events.some((event) => event.defaultPrevented) ||
    closestDrawn(element, (each) => each.matches("[aria-haspopup], [role=combobox]"));
}

/** Tells a button that was robbed of its click from one that acts on the press with nothing to mark it. @param {Press} press */
function needsClick({ element, leftField }) {
  if (leftField || destinationOf(element) || element.matches("form button:not([type=button]), [type=submit], [type=checkbox], [type=radio]")) return true;
  if (!listenersAreCurrent) throw new Need({ inspection: true });
  return Boolean((listeners.get(element) ?? 0) & LISTENS_FOR_CLICK);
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
  const { element, landed, stoppedAt, reused } = guardedPress;
  if (reused) throw giveUpOn(element);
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
  const strayed = press?.lost && (![COVERED, DISABLED].includes(press.lost) || needsClick(press));
  guardedPress = undefined;
  return strayed ? new Refusal("not_delivered", `${press.lost} between the press and the release, and got no click`, { element: press.element }) : undefined;
}

/** The explicit way past a cover: a click made by script, which the page can tell from a real one. */
ops.clickByScript = (/** @type {{ref: number}} */ { ref }) => {
  const element = elementOf(ref);
  if (isDisabled(element)) throw new Refusal("disabled", "is disabled", { element });
  markActedOn(element);
  element.dispatchEvent(new PointerEvent("click", { bubbles: true, cancelable: true, composed: true, view: window }));
};
