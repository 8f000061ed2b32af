// Focus, and confirmation that keys reached the page.

let keyIsMissing = false;

/** Focuses an element, or refuses. @param {Element} element */
function takeFocus(element) {
  const target = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  const before = focusedElement();
  if (!holds(target, before) || !document.hasFocus()) {
    if (window !== top) focus();
    /** @type {HTMLElement} */ (target).focus?.({ preventScroll: true });
  }
  const other = focusedElement();
  if (!holds(target, other)) {
    const passesOn = target.isConnected && other && other !== before && other !== document.body;
    throw new Refusal("not_focusable", passesOn ? "passes the focus on to" : "does not take focus", passesOn ? { element, other, offers: [other], lasting: true } : { element });
  }
  markActedOn(target);
}

ops.focus = (/** @type {{ref: number}} */ { ref }) => takeFocus(elementOf(ref));

/** Says what has focus, or in which frame to ask next. */
ops.focused = (/** @type {{expectKeys?: boolean, marking?: Marking}} */ { expectKeys, marking }) => {
  const element = focusedElement();
  if (element && "contentWindow" in element) return { frame: frameIdOf(element) };
  const onControl = element && element !== document.body && element !== document.documentElement;
  if (expectKeys) {
    keyIsMissing = true;
    listenDuringAction(["keydown", "keyup"], (/** @type {Event} */ event) => (keyIsMissing &&= !event.isTrusted));
  }
  const control = onControl ? present(element) : undefined;
  if (onControl && expectKeys) markActedOn(element);
  return { control, mark: onControl ? markOf(element, marking) : undefined };
};

ops.keysLanded = () => {
  if (keyIsMissing) throw new Refusal("not_delivered", "the key did not reach the page", { lasting: true, hint: "tabwire click TARGET    # gives it focus" });
  return true;
};

ops.focusFrame = () => {
  if (!document.hasFocus()) focus();
};
