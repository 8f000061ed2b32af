// Whether an element can be seen and used.

/** @type {WeakMap<Element, CSSStyleDeclaration>} */
const liveStyles = new WeakMap();

/** An element's computed style. The object stays current, and making one costs more than reading it. @param {Element} element */
function styleOf(element) {
  let style = liveStyles.get(element);
  if (!style) liveStyles.set(element, (style = getComputedStyle(element)));
  return style;
}

/** Whether an element takes part in the layout, whatever its size. @param {Element} element @returns {boolean} */
function isRendered(element) {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const parent = drawnParent(element);
  return styleOf(element).display === "contents" && parent !== null && isRendered(parent);
}

/** The boxes that an element is drawn in; for one without a size, those of its content. @param {Element} element */
function boxesOf(element) {
  /** @param {DOMRectList} list */
  const sized = (list) => [...list].filter((box) => box.width > 0 && box.height > 0);
  const own = sized(element.getClientRects());
  if (own.length) return own;
  if (element instanceof SVGGeometryElement) return strokeBoxes(element);
  const style = styleOf(element);
  if (style.overflowX !== "visible" || style.overflowY !== "visible") return own;
  const content = new Range();
  content.selectNodeContents(shadowOf(element) ?? element);
  const inner = sized(content.getClientRects());
  return inner.length ? inner : [...element.children].flatMap((child) => sized(child.getClientRects()));
}

/** @param {Element} element */
function isVisible(element) {
  return isRendered(element) && boxesOf(element).length > 0 && !isCollapsed(element);
}

/** Whether a box without a size cuts the element off, as a closed accordion does. @param {Element} element */
function isCollapsed(element) {
  let position = styleOf(element).position;
  for (let box = drawnParent(element); box && box !== document.body && position !== "fixed"; box = drawnParent(box)) {
    const style = styleOf(box);
    if (position === "absolute" && style.position === "static") continue;
    if (hidesContent(box, style)) return true;
    position = style.position;
  }
  return false;
}

/** @param {Element} element @param {CSSStyleDeclaration} style */
function hidesContent(element, style) {
  if (style.overflowY === "visible" || !(element instanceof HTMLElement)) return false;
  if (style.display === "inline" || style.display === "contents") return false;
  return element.clientHeight <= 1 || element.clientWidth <= 1;
}

/** Whether an input is one that pages often hide behind a styled label. @param {Element} element */
function isStyledInput(element) {
  return element instanceof HTMLInputElement && /^(checkbox|radio|file)$/.test(element.type);
}

/** What a person presses to operate an element: itself, or the label of a hidden input. @param {Element} element */
function surfaceOf(element) {
  // Component libraries hide a slider's input inside the thumb that they draw.
  if (element instanceof HTMLInputElement && element.type === "range" && isClippedAway(styleOf(element))) {
    return element.parentElement ?? element;
  }
  if (!isStyledInput(element)) return widgetFace(element) ?? element;
  const box = element.getBoundingClientRect();
  const style = styleOf(element);
  const tucked = box.width <= 2 || box.height <= 2 || box.right + scrollX < 0 || style.pointerEvents === "none";
  if (!tucked && style.opacity !== "0" && !isClippedAway(style) && isRendered(element)) return element;
  return tiedLabels(element).find(isVisible) ?? element;
}

/** @param {CSSStyleDeclaration} style */
function isClippedAway(style) {
  return style.clip !== "auto" || style.clipPath === "inset(50%)";
}

/** @param {Element} element */
function isDisabled(element) {
  if (element instanceof HTMLLabelElement && element.control?.matches(":disabled")) return true;
  return closestDrawn(element, (each) => each.matches(':disabled:not(fieldset), [aria-disabled="true"]')) !== null;
}

/** @param {DOMRect} box */
function inViewport(box) {
  return box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth;
}
