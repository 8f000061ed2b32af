// The parts of a page that its markup names.

/** Pages without landmarks usually name these parts by tag or id. @param {Element} element @param {string} role */
export function landmarkByName(element, role) {
  if (!role && element.localName === "aside") return "aside";
  if (role === "group" && /^(header|footer|nav)$/.test(element.localName)) return element.localName;
  return !role && element.localName === "div" ? /^(?:site|page|main)?[-_]?(header|footer|nav)(?:bar)?$/.exec(element.getAttribute("id") ?? "")?.[1] : undefined;
}

/** The part of the page that a heading is the heading of, at most. @param {Element} heading */
export function sectionAround(heading) {
  return heading.closest("article, section, aside, nav, main, dialog, footer") ?? document.documentElement;
}
