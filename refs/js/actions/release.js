// Judges a release that is not on the element that got the press: the page's design, or a click that was lost.

const LEAVING_EVENTS = ["change", "blur"];
const COVERED = "was covered";
const DISABLED = "was disabled";

/** A press makes the field before it lose the focus, to which pages answer with a spinner or a lock. @param {Press} press @param {Event} event */
function noteLeaving(press, event) {
  const [left] = event.composedPath();
  if (press.events.at(-1)?.type !== "mousedown" || !(left instanceof Element) || !kindOf(left)) return;
  press.leftField ||= !isDisabled(press.element) && isOpenTo(press);
}

/**
 * Why a release makes no click.
 * @param {Press} press @param {Element | undefined} instead what the release is on @param {boolean} isFirst
 */
function lossOf(press, instead, isFirst) {
  const { element, reused } = press;
  if (reused) return "became another row's";
  if (instead && hasMoved(press)) return "moved away";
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
function hasMoved({ element, box }) {
  const now = surfaceOf(element).getBoundingClientRect();
  return now.width > 0 && Math.hypot(now.x - box.x, now.y - box.y) > 3;
}

/** @param {Element} one @param {Element} other */
function isCopyOf(one, other) {
  /** @param {Element} element */
  const markup = (element) => element.outerHTML.replace(/ data-ref="e\d+"/g, "");
  return one.localName === other.localName && markup(one) === markup(other);
}
