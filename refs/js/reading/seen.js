// Whether a person can read the text in a box.

/** Whether a box that is laid out shows nothing to a person.
 * @param {Element} element @param {CSSStyleDeclaration} style @param {boolean} inline */
function isUnseen(element, style, inline) {
  if (style.opacity === "0" && !fadesIn(element, style)) return true;
  if (inline) return false;
  if (style.contentVisibility === "hidden") return true;
  if (element !== document.body && element !== document.documentElement && hidesContent(element, style)) return true;
  const { position } = style;
  if (position !== "absolute" && position !== "fixed") return false;
  if (/^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath)) return true;
  const box = element.getBoundingClientRect();
  if (box.width * box.height === 0) return false;
  if (position === "fixed") return !inViewport(box);
  // Parked off the page. A row of a scrolled list lies off the viewport too, but not off its list.
  const { offsetLeft, offsetTop } = /** @type {HTMLElement} */ (element);
  return (offsetLeft + box.width < 0 && box.right + scrollX < 0 && style.direction === "ltr") || (offsetTop + box.height < 0 && box.bottom + scrollY < 0);
}

/** Whether transparent content is on its way in, or will be when it is scrolled to.
 * @param {Element} element @param {CSSStyleDeclaration} style */
function fadesIn(element, style) {
  if (element.getAnimations().some((animation) => animation.playState === "running")) return true;
  const inFlow = style.position === "static" || style.position === "relative";
  return inFlow && parseFloat(style.transitionDuration) > 0 && element.getBoundingClientRect().top >= innerHeight;
}

/** Whether the text directly inside an element can be read. @param {CSSStyleDeclaration} style */
function showsText(style) {
  return style.visibility === "visible" && style.fontSize !== "0px" && !masksText(style);
}

/** @param {CSSStyleDeclaration} style */
function masksText(style) {
  return /disc|circle|square/.test(style.getPropertyValue("-webkit-text-security"));
}

/** The text drawn in a form field; never a secret. @param {Element} field @param {CSSStyleDeclaration} style */
function fieldText(field, style) {
  if (isSecret(field) || masksText(style)) return "";
  if (field instanceof HTMLInputElement && /^(button|submit|reset)$/.test(field.type)) return field.value;
  return shownValue(field, roleOf(field) || "textbox");
}
