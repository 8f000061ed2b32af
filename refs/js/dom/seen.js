// Whether a person can see what is laid out.

/** Whether an element counts as visible. A transparent control does while it takes the pointer: it is styled over, or shows on hover.
 * @param {Element} element */
function isShown(element) {
  const surface = surfaceOf(element);
  if (!isVisible(surface)) return false;
  if (surface.checkVisibility({ opacityProperty: true })) return true;
  const veil = closestDrawn(surface, (box) => isTransparent(box, styleOf(box)));
  if (!veil) return true;
  const control = closestDrawn(surface, (box) => box === veil || invitesPress(box));
  return styleOf(surface).pointerEvents !== "none" && control !== null && invitesPress(control);
}

/** @param {Element} element */
function invitesPress(element) {
  if (element.matches(`${CONTROL_SELECTOR}, [onclick]`) || /click|drag/.test(informalRoles.get(element) ?? "")) return true;
  return styleOf(element).cursor === "pointer" && styleOf(drawnParent(element) ?? element).cursor !== "pointer";
}

/** Whether a box that is laid out shows nothing to a person.
 * @param {Element} element @param {CSSStyleDeclaration} style @param {boolean} inline */
function isUnseen(element, style, inline) {
  if (isTransparent(element, style)) return true;
  if (inline) return false;
  if (style.contentVisibility === "hidden") return true;
  if (element !== document.body && element !== document.documentElement && hidesContent(element, style)) return true;
  return isParked(element, style);
}

/** Whether a box is clipped away or moved off the page. @param {Element} element @param {CSSStyleDeclaration} style */
function isParked(element, style) {
  const { position } = style;
  if (position !== "absolute" && position !== "fixed") return false;
  if (isForScreenReaders(style)) return true;
  const box = element.getBoundingClientRect();
  if (box.width * box.height === 0) return false;
  if (position === "fixed") return !inViewport(box);
  // Parked off the page. A row of a scrolled list lies off the viewport too, but not off its list.
  const { offsetLeft, offsetTop } = /** @type {HTMLElement} */ (element);
  return (offsetLeft + box.width < 0 && box.right + scrollX < 0 && style.direction === "ltr") || (offsetTop + box.height < 0 && box.bottom + scrollY < 0);
}

/** @param {CSSStyleDeclaration} style */
function isForScreenReaders(style) {
  return /^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath);
}

/** @param {Element} element @param {CSSStyleDeclaration} style */
function isTransparent(element, style) {
  return style.opacity === "0" && !fadesIn(element, style);
}

/** Whether transparent content is on its way in, or will be when it is scrolled to.
 * @param {Element} element @param {CSSStyleDeclaration} style */
function fadesIn(element, style) {
  const running = element.getAnimations().filter((animation) => animation.playState === "running");
  if (running.some(({ effect }) => effect instanceof KeyframeEffect && effect.getKeyframes().some((frame) => "opacity" in frame))) return true;
  const inFlow = style.position === "static" || style.position === "relative";
  // A script reveals a section with no transition to show for it.
  const mayBeRevealed = style.display !== "inline" || parseFloat(style.transitionDuration) > 0;
  return inFlow && mayBeRevealed && element.getBoundingClientRect().top >= innerHeight;
}

/** Whether the text directly inside an element can be read. @param {CSSStyleDeclaration} style */
function showsText(style) {
  return style.visibility === "visible" && hasLetterSize(style) && !masksText(style);
}

/** @param {CSSStyleDeclaration} style */
function hasLetterSize(style) {
  return style.fontSize !== "0px";
}

/** @param {CSSStyleDeclaration} style */
function masksText(style) {
  return /disc|circle|square/.test(style.getPropertyValue("-webkit-text-security"));
}
