// Text as a person sees it.

const NEVER_DRAWN = new Set(["script", "style", "template", "noscript", "head", "title", "desc", "defs", "datalist"]);
const PICTURE_SELECTOR = "img[alt], [role=img], svg[aria-label]";

/** Trims, and makes each run of white space one space. @param {string | null | undefined} text */
function squeeze(text) {
  // Leaving lone spaces alone spares most texts a copy.
  return text ? text.replace(/[\s\u200b]{2,}|[^\S ]|\u200b/g, " ").trim() : "";
}

/** Shortens text without splitting a character. @param {string} text @param {number} limit */
function clip(text, limit) {
  if (text.length <= limit) return text;
  const cut = text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "");
  return `${cut.trimEnd()}…`;
}

/** Whether text says anything: icon fonts and bare punctuation do not. @param {string} text */
function hasWords(text) {
  return /[\p{L}\p{N}]/u.test(text);
}

/** Drops the private-use characters that icon fonts draw. @param {string} text */
function withoutGlyphs(text) {
  return text.replace(/\p{Co}/gu, "");
}

/** Text without the icons among its words. An icon alone is all that tells its control from another. @param {string} text */
function wording(text) {
  return squeeze(hasWords(text) ? withoutGlyphs(text) : text);
}

/** Whether text contains a part, in any letter case. @param {string} text @param {string} part */
function includesText(text, part) {
  return squeeze(text).toLowerCase().includes(squeeze(part).toLowerCase());
}

/**
 * An element's text on one line, through shadow roots. Of a visible element, only the visible text.
 * @param {Element} element
 * @param {number} [enough] stop after about this many characters
 * @param {string} [except] a selector for descendants to leave out
 */
function textOf(element, enough = Infinity, except) {
  const shown = isRendered(element);
  let text = "";
  /** @param {Element} parent @param {boolean} visible */
  const collect = (parent, visible) => {
    if (parent instanceof HTMLInputElement && /^(button|submit|reset)$/.test(parent.type)) text += parent.value;
    for (const child of drawnChildren(parent)) {
      if (text.length > enough) return;
      if (child instanceof Text) {
        if (visible) text += child.data.replace(/\s+/g, " ");
      } else if (child instanceof Element && !NEVER_DRAWN.has(child.localName) && child.localName !== "textarea") {
        const style = styleOf(child);
        if ((shown && style.display === "none") || (except && child.matches(except))) continue;
        const gap = breaksText(child, style.display) && !text.endsWith(" ") ? " " : "";
        text += gap;
        collect(child, !shown || style.visibility === "visible");
        if (breaksText(child, style.display) && !text.endsWith(" ")) text += " ";
      }
    }
  };
  collect(element, true);
  return squeeze(text);
}

/** @param {Element} element @param {string} display */
function breaksText(element, display) {
  return (display !== "inline" && display !== "contents") || element.localName === "br";
}

/** What a picture stands for. @param {Element} picture */
function pictureText(picture) {
  return squeeze(picture.getAttribute("alt") ?? picture.ariaLabel);
}
