// Whether the page shows a phrase. Reading all of it is slow, so its raw text says first where to look.

ops.hasText = (/** @type {{text: string}} */ { text }) => {
  const { body, documentElement } = document;
  // Signs, gaps and marks may be drawn, and so be missing from the raw text.
  const letters = new RegExp([...text.matchAll(/[\p{L}\p{N}]/gu)].slice(0, 100).join("[^\\p{L}\\p{N}]*"), "iu");
  /** @param {Element} holder */
  const shows = (holder) => isShown(holder) && !closestDrawn(holder, (box) => isParked(box, styleOf(box))) && showsPhrase(holder, text);
  if (body && someHolder(body, letters, shows)) return { found: true, frames: [] };
  const mayShow = !body || allRoots().length > 1 || letters.test(body.innerText);
  const shown = documentElement ? shownText(documentElement, mayShow ? undefined : EXCERPT_LIMIT) : "";
  const found = includesPhrase(shown, text);
  return { found, excerpt: clip(shown, EXCERPT_LIMIT), frames: found ? [] : visibleFrames().map(frameIdOf) };
};

/**
 * Whether one of the first few smallest elements whose raw text matches passes a test.
 * @param {Element} root @param {RegExp} pattern @param {(holder: Element) => boolean} test
 */
function someHolder(root, pattern, test) {
  let tries = 20;
  /** @param {Element} element @returns {boolean | undefined} undefined if the text is not in it */
  const visit = (element) => {
    if (NEVER_DRAWN.has(element.localName) || !pattern.test(element.textContent ?? "")) return undefined;
    let inChild = false;
    for (let child = element.firstElementChild; child && tries > 0; child = child.nextElementSibling) {
      const passes = visit(child);
      if (passes) return true;
      inChild ||= passes === false;
    }
    return !inChild && tries-- > 0 && test(element);
  };
  return visit(root) === true;
}

/** The text that a check goes by. What was typed into a field is not the page's answer. @param {Element} element @param {number} [enough] */
function shownText(element, enough) {
  const walk = new ProseWalk({ untyped: true, spoken: true, enough }, element);
  walk.element(element, { shape: {}, marks: {} });
  walk.endBlock();
  return squeeze(walk.blocks.flatMap((block) => block.cells ?? [block.spans ?? []]).map((spans) => spans.map((span) => span.text).join("")).join(" "));
}

/** @param {Element} element @param {string} phrase */
function showsPhrase(element, phrase) {
  return includesPhrase(shownText(element), phrase);
}

/** Marked text is found with its marks or without, and a heading that is drawn letter by letter as its words.
 * @param {string} text @param {string} phrase */
function includesPhrase(text, phrase) {
  // Digits stay apart: 10^3 is not 103.
  const plain = text.replace(/~~|(?<!\d)\^/g, "");
  const spelt = [...squeeze(phrase).replaceAll(" ", "")].join(" ");
  return includesText(text, phrase) || includesText(plain, phrase) || (/^\p{L}{3}/u.test(phrase) && includesText(text, spelt));
}
