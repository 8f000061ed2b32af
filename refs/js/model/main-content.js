// Tells a page's main content from its header, footer, navigation and side parts.

import { isMarkedAs } from "../dom/hints.js";
import { isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";

const SIDE_PARTS = "nav, aside, search, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=search], [role=dialog]";

/** The part of the page that it is there for. */
export function mainContent() {
  for (const selector of ["main, [role=main]", "article", "#main, #content, #main-content"]) {
    const found = queryAll(selector).filter((each) => isVisible(each) && !each.parentElement?.closest(`${selector}, ${SIDE_PARTS}`));
    // A lone article may be only a teaser.
    if (found.length === 1 && (selector.startsWith("main") || textShare(found[0], document.body) > 0.3)) return found[0];
  }
  return document.documentElement;
}

/** Whether a box is there on every page of its site. @param {Element} element @param {Element} root */
export function isBoilerplate(element, root) {
  if (element.matches(SIDE_PARTS)) return !element.matches("[role=note], [role=doc-footnote], .footnote, .footnote-list");
  const framing = element.matches("header, footer, #header") && !element.parentElement?.closest("article, section, main, [role=main], blockquote, figure");
  if (framing) return true;
  // A name proves little: "has-sidebar" wraps a whole page, and a section is named after its subject.
  const named = !element.matches("body, section, h1, h2, h3, h4, h5, h6, dt, p") && isMarkedAs(element, "sidePart");
  return named && !element.querySelector("h1") && textShare(element, root) < 0.5;
}

/** @param {Element} part @param {Element | null} whole */
function textShare(part, whole) {
  /** @param {Element | null} element */
  const length = (element) => (element instanceof HTMLElement ? element.innerText.length : 0);
  return length(part) / Math.max(length(whole), 1);
}
