// What an element means for the text inside it: whether that shows, and how it is marked.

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

/** @param {Element} element @param {string} tag @returns {Marks | undefined} */
function marksOf(element, tag) {
  switch (tag) {
    case "a": return { href: addressOf(element) };
    case "code": case "kbd": case "samp": return { code: true };
    case "b": case "strong": return { bold: true };
    case "i": case "em": return { italic: true };
    default: return undefined;
  }
}

/** Where a link leads, in full. @param {Element} link */
function addressOf(link) {
  const url = link instanceof HTMLAnchorElement && destinationOf(link) ? link.href : "";
  return url && !/^(javascript|data|vbscript):/.test(url) ? url : undefined;
}

/** @param {Element} element @param {string} tag @param {BlockShape} around @returns {BlockShape | undefined} */
function shapeOf(element, tag, around) {
  if (/^h[1-6]$/.test(tag) || element.getAttribute("role") === "heading") {
    return { kind: "heading", level: Number(element.ariaLevel) || Number(tag[1]) || 2 };
  }
  switch (tag) {
    case "pre": return { kind: "code", language: languageOf(element) };
    case "dt": case "summary": return { kind: "term" };
    case "li": return { indent: (around.indent ?? 0) + 1 };
    case "blockquote": return { quote: (around.quote ?? 0) + 1 };
    default: return undefined;
  }
}

/** Highlighters name the language in a class, on the block, inside it or just around it. @param {Element} pre */
function languageOf(pre) {
  const classes = [pre.firstElementChild, pre, pre.parentElement, pre.parentElement?.parentElement].map((each) => each?.className).join(" ");
  return /\b(?:language|lang|highlight)-(?:source-)?([\w+#]+)/.exec(classes)?.[1];
}

/** Each numbered list's last item, so that a long list is counted once. @type {WeakMap<Element, {item: Element, number: number}>} */
const lastNumbered = new WeakMap();

/** @param {Element} item */
function markerOf(item) {
  const list = item.parentElement;
  if (!(list instanceof HTMLOListElement)) return "-";
  const last = lastNumbered.get(list);
  const step = list.reversed ? -1 : 1;
  const first = list.reversed && !list.hasAttribute("start") ? list.childElementCount : list.start;
  const counted = last?.item === item.previousElementSibling ? last.number + step : first + step * [...list.children].indexOf(item);
  const number = /** @type {HTMLLIElement} */ (item).value || counted;
  lastNumbered.set(list, { item, number });
  return `${number}.`;
}

const FURNITURE = "nav, aside, search, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=search], [role=dialog]";
const FURNITURE_NAME = /(^|[\s_-])(nav|navbar|navigation|menu|sidebar|footer|masthead|breadcrumbs?|cookies?|consent|share|social|related|newsletter|ads?|advert\w*|promo|skip)($|[\s_-])/i;

/** The part of the page that it is there for. */
function mainContent() {
  for (const selector of ["main, [role=main]", "article", "#main, #content, #main-content"]) {
    const found = queryAll(selector).filter((each) => isVisible(each) && !each.parentElement?.closest(`${selector}, ${FURNITURE}`));
    // A lone article may be only a teaser.
    if (found.length === 1 && (selector.startsWith("main") || textShare(found[0], document.body) > 0.3)) return found[0];
  }
  return document.documentElement;
}

/** Whether a box is there on every page of its site. @param {Element} element @param {Element} root */
function isFurniture(element, root) {
  if (element.matches(FURNITURE)) return !element.matches("[role=note], [role=doc-footnote], .footnote, .footnote-list");
  const framing = element.matches("header, footer, #header") && !element.parentElement?.closest("article, section, main, [role=main], blockquote, figure");
  if (framing) return true;
  // A name proves little: "has-sidebar" wraps a whole page, and a section is named after its subject.
  const named = !element.matches("body, section, h1, h2, h3, h4, h5, h6, dt, p") && FURNITURE_NAME.test(`${element.id} ${element.getAttribute("class")}`);
  return named && !element.querySelector("h1") && textShare(element, root) < 0.5;
}

/** @param {Element} part @param {Element | null} whole */
function textShare(part, whole) {
  /** @param {Element | null} element */
  const length = (element) => (element instanceof HTMLElement ? element.innerText.length : 0);
  return length(part) / Math.max(length(whole), 1);
}
