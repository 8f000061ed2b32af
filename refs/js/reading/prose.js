// Walks the page as it is drawn, and gathers its text as blocks: paragraphs, headings, code and table rows.

/**
 * How a run of text is marked.
 * @typedef {{href?: string, code?: boolean, bold?: boolean, italic?: boolean, struck?: boolean}} Marks
 * @typedef {Marks & {text: string, image?: string}} Span
 * @typedef {{kind?: string, level?: number, indent?: number, quote?: number, language?: string}} BlockShape
 * @typedef {BlockShape & {spans?: Span[], cells?: Span[][], frame?: string, marker?: string, anchor?: boolean}} Block
 * @typedef {{shape: BlockShape, marks: Marks, flat?: boolean}} Setting what text inherits; `flat` keeps it in one block
 */

/**
 * @typedef {object} ProseRequest
 * @property {number} [ref]
 * @property {boolean} [marked] keep links, emphasis and images
 * @property {boolean} [untyped] a field says what its markup does, not what was typed or chosen
 * @property {boolean} [spoken] keep what is there for screen readers
 * @property {boolean} [frames] say where each frame stands
 * @property {boolean} [main] leave out the page's furniture
 * @property {boolean} [anchored] the URL's anchor is where reading starts
 * @property {number} [enough] stop about this many characters after the start
 */

ops.prose = (/** @type {ProseRequest} */ request) => {
  revealClosedRoots();
  const target = request.ref ? elementOf(request.ref) : undefined;
  if (target && !isRendered(target)) throw new Refusal("not_visible", "is not visible", { element: target });
  const root = target ?? (request.main ? mainContent() : document.documentElement);
  const walk = new ProseWalk({ ...request, frames: true }, root);
  if (root) walk.element(root, { shape: {}, marks: {} });
  walk.endBlock();
  return { ...pageFacts(), type: document.contentType, blocks: walk.blocks };
};

/** Has Go look into the elements that may hide a closed shadow root. Ordinary pages have none. */
function revealClosedRoots() {
  survey();
  // An element that is not defined has a root only if the markup gave it one, and is never marked as inspected.
  if (uninspectedHosts().some((host) => host.matches(":defined") || (!listenersAreCurrent && !host.firstElementChild))) throw new Need({ inspection: true });
}

/** An element's visible text on one line, with the values of its fields. @param {Element} element */
function proseOf(element) {
  return squeeze(new ProseWalk({}, element).flatten(element, {}).map((span) => span.text).join(""));
}

function anchorElement() {
  const id = new URLSearchParams(`id=${location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("id");
  return (id && (document.getElementById(id) ?? document.querySelector(":target"))) || undefined;
}

class ProseWalk {
  /** @type {Block[]} */
  blocks = [];
  /** @type {Span[]} */
  spans = [];
  /** @type {BlockShape} */
  shape = {};
  /** @type {Marks | undefined} */
  marks;
  /** What the next block will carry. @type {{marker?: string, anchor?: boolean}} */
  pending = {};
  /** @type {Element | undefined} */
  omitted;
  lettering = new Lettering();
  afterSpace = true;
  size = 0;
  nesting = 0;

  /** @param {ProseRequest} request @param {Element} root */
  constructor(request, root) {
    this.request = request;
    this.root = root;
    this.anchor = request.anchored ? anchorElement() : undefined;
  }

  /** @param {Element} element @param {Setting} setting */
  element(element, setting) {
    const tag = element.localName;
    this.meet(element);
    if (NEVER_DRAWN.has(tag) || element === this.omitted || this.hasEnough()) return;
    const style = styleOf(element);
    const { display } = style;
    if (display === "none") return;
    const inline = display === "inline" || display === "contents";
    const unseen = isUnseen(element, style, inline) && !(this.request.spoken && isForScreenReaders(style));
    if (element !== this.root && (unseen || (this.request.main && !inline && isFurniture(element, this.root)))) return;
    if (++this.nesting > NESTING_LIMIT) {
      throw new Refusal("too_deep", `the page nests elements over ${NESTING_LIMIT} deep, which is the limit`, { lasting: true, hint: "tabwire read TARGET    # a part of it" });
    }
    const inside = this.settingIn(element, tag, setting);
    if (tag === "br") this.add("\n", setting, true);
    else if (inline) this.content(element, tag, style, inside);
    else {
      const boxed = /^(inline|ruby|math|table-cell)/.test(display) && tag !== "table";
      this.separate(boxed, setting);
      if (tag === "li" && element !== this.root && inside.shape.indent !== setting.shape.indent) this.pending.marker = markerOf(element);
      this.content(element, tag, style, inside);
      this.separate(boxed, setting);
      if (tag === "li") this.pending.marker = undefined;
    }
    this.nesting--;
  }

  hasEnough() {
    return !this.anchor && this.size > (this.request.enough ?? Infinity);
  }

  /** Reading starts at the anchor, so what came before it does not count towards enough. @param {Element} element */
  meet(element) {
    if (element === this.anchor) [this.anchor, this.size, this.pending.anchor] = [undefined, 0, true];
  }

  /** @param {boolean} boxed whether the box sits in a line of text @param {Setting} setting */
  separate(boxed, setting) {
    if (setting.shape.kind === "code") {
      if (!boxed && this.spans.at(-1)?.text.endsWith("\n") === false) this.add("\n", setting, true);
    } else if (boxed || setting.flat) this.add(" ", setting);
    else this.endBlock();
  }

  /** @param {Element} element @param {string} tag @param {Setting} setting @returns {Setting} */
  settingIn(element, tag, setting) {
    if (tag === "span" || setting.shape.kind === "code") return setting;
    const marks = this.request.marked && marksOf(element, tag);
    if (marks) return { ...setting, marks: { ...setting.marks, ...marks } };
    const shape = !setting.flat && shapeOf(element, tag, setting.shape);
    return shape ? { ...setting, shape: { ...setting.shape, ...shape }, flat: shape.kind === "heading" } : setting;
  }

  /** @param {Element} element @param {string} tag @param {CSSStyleDeclaration} style @param {Setting} setting */
  content(element, tag, style, setting) {
    const visible = style.visibility === "visible";
    if (tag === "input" || tag === "select" || tag === "textarea") {
      if (visible && !this.request.untyped) this.add(fieldText(element, style), setting, tag === "textarea");
      else if (visible && tag !== "textarea") this.add(textOf(element), setting);
    } else if (tag === "iframe" || tag === "frame") {
      if (!isVisible(element) || element.clientHeight <= 2) return;
      if (!setting.flat) this.endBlock();
      if (this.request.frames) this.blocks.push({ frame: frameIdOf(element) });
    } else if (element instanceof HTMLImageElement) {
      if (visible && this.request.marked && squeeze(element.alt)) this.image(element, setting);
    } else if (!setting.flat && isDataTable(element)) {
      this.table(element, setting);
    } else if (!WITHOUT_TEXT_INSIDE.has(tag)) {
      this.children(element, tag, style, setting);
    }
  }

  /** @param {Element} element @param {string} tag @param {CSSStyleDeclaration} style @param {Setting} setting */
  children(element, tag, style, setting) {
    const folded = tag === "details" && !element.hasAttribute("open");
    /** @type {string | undefined} */
    let spacing;
    /** @type {Setting | undefined} */
    let lettered;
    for (const child of drawnChildren(element)) {
      const type = child.nodeType;
      if (folded && /** @type {Element} */ (child).localName !== "summary") continue;
      if (type === Node.ELEMENT_NODE) this.element(/** @type {Element} */ (child), setting);
      if (type !== Node.TEXT_NODE) continue;
      spacing ??= showsText(style) ? style.getPropertyValue("white-space-collapse") : "";
      const { data } = /** @type {Text} */ (child);
      if (!spacing) {
        if (/\s/.test(data)) this.add(" ", setting);
      } else if (setting.shape.kind === "code" || !data.trim()) {
        this.add(data, setting, spacing !== "collapse");
      } else {
        lettered ??= isStruck(style) ? { ...setting, marks: { ...setting.marks, struck: true } } : setting;
        this.add(data, lettered, spacing !== "collapse", child);
      }
    }
  }

  /** @param {string} data @param {Setting} setting @param {boolean} [verbatim] @param {Node} [node] where it is drawn */
  add(data, setting, verbatim = false, node = undefined) {
    let text = this.lettering.next(verbatim ? data : data.replace(/[ \t\n\r\f\xa0]+/g, " "), node);
    if (!verbatim && this.afterSpace && text[0] === " ") text = text.slice(1);
    if (!text) return;
    const last = this.spans.at(-1);
    if (!last) this.shape = setting.shape;
    if (!this.request.marked) {
      const span = last ?? (this.spans[0] = { text: "" });
      span.text = setting.marks.struck ? withStruck(span.text, text) : span.text + text;
    } else if (last && this.marks === setting.marks) last.text += text;
    else this.spans.push({ text, ...setting.marks });
    this.marks = setting.marks;
    this.afterSpace = text.endsWith(" ") || text.endsWith("\n");
  }

  /** @param {HTMLImageElement} image @param {Setting} setting */
  image(image, setting) {
    const source = /^(https?|file):/.test(image.currentSrc) ? image.currentSrc : undefined;
    this.add(squeeze(image.alt), { ...setting, marks: Object.assign({ image: source }, setting.marks) });
  }

  endBlock() {
    const { spans } = this;
    if (!spans.length) return;
    this.spans = [];
    this.lettering.next("");
    this.afterSpace = true;
    if (spans.some((span) => /\S/.test(span.text))) this.push({ ...this.shape, spans }, spans);
  }

  /** @param {Block} block @param {Span[]} spans */
  push(block, spans) {
    this.blocks.push(Object.assign(block, this.pending));
    this.pending = {};
    for (const span of spans) this.size += span.text.trim().length;
  }

  /** An element's text as one block's worth of spans. @param {Element} element @param {Marks} marks */
  flatten(element, marks) {
    this.element(element, { shape: {}, marks, flat: true });
    this.lettering.next("");
    this.afterSpace = true;
    return this.spans.splice(0);
  }

  /** @param {Element} table @param {Setting} setting */
  table(table, setting) {
    this.endBlock();
    const caption = table instanceof HTMLTableElement && table.caption;
    if (caption) this.element(caption, setting);
    let kind = "head";
    /** @type {Set<Element>} */
    const said = new Set();
    for (const row of gridOf(table)) {
      this.meet(row.element);
      if (this.hasEnough()) break;
      if (isTransparent(row.element, styleOf(row.element))) continue;
      const cells = Array.from(row.cells, (cell) => (!cell || said.has(cell) || !said.add(cell) ? [] : this.flatten(cell, setting.marks)));
      if (!cells.some((spans) => spans.length)) continue;
      this.push({ ...setting.shape, kind, cells }, cells.flat());
      kind = "row";
    }
  }
}

/** The text drawn in a form field; never a secret. @param {Element} field @param {CSSStyleDeclaration} style */
function fieldText(field, style) {
  if (isSecret(field) || masksText(style)) return "";
  if (field instanceof HTMLInputElement && /^(button|submit|reset)$/.test(field.type)) return field.value;
  return shownValue(field, roleOf(field) || "textbox");
}
