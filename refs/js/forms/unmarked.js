// Widgets that have no field's role, and are known only by how they are built or what they say.

/** What an element without a field's role may yet be. A plain button or link is never pressed on the off chance. @param {Element} element */
function unmarkedKind(element) {
  if (element.matches("h1, h2, h3, h4, h5, h6, form, main, body, html")) return "";
  if (calendarGrids(element).length) return "calendar";
  const inside = fieldsWithin(element);
  if (closestDrawn(element, isEditingHost)) return "";
  if (inside.length > 1) return inside.every((each) => each.matches(RADIOS)) ? "radios" : "";
  const opens = element.matches("summary, [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded], [popovertarget]");
  if (opens || isMarkedAs(element, DROPDOWN_WORDS)) return "dropdown";
  const reacts = informalRoles.has(element) || element.matches("[tabindex], [onclick]") || getComputedStyle(element).cursor === "pointer";
  return reacts && !element.matches(CONTROL_SELECTOR) ? "dropdown" : "";
}

/** Whether something in an element's markup, or just around it, matches. @param {Element} element @param {RegExp} words */
function isMarkedAs(element, words) {
  const parent = drawnParent(element);
  return [element, parent].some((each) => each && words.test(`${each.localName} ${each.id} ${each.getAttribute("class")}`));
}
