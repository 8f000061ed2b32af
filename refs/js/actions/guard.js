// Confirms in the page that a press reached its element, and stops one that would land on another.

const PRESS_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "contextmenu", "dblclick"];
// If the command is killed, the guard must not linger over a person's own clicks.
const GUARD_LIFETIME_MS = 5000;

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
  const stop = listenDuringAction([...PRESS_EVENTS, ...LEAVING_EVENTS], (/** @type {MouseEvent} */ event) => {
    if (LEAVING_EVENTS.includes(event.type)) return noteLeaving(press, event);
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
    const missed = follow && hasMoved(guardedPress) && !isOpenTo(guardedPress);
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
