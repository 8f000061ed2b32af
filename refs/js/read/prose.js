// Gathers a page's text as blocks: paragraphs, headings, code and table rows.

import { OpError } from "../base/errors.js";
import { defineOp, extension } from "../base/ops.js";
import { squeeze } from "../base/strings.js";
import { LIBRARY } from "../dom/adapters.js";
import { styleOf } from "../dom/boxes.js";
import { revealClosedRoots } from "../dom/closed-roots.js";
import { drawsInPart } from "../dom/editors.js";
import { pageFacts } from "../dom/frames.js";
import { frameIdOf } from "../dom/inspection.js";
import { Lettering, withStruck } from "../dom/lettering.js";
import { absenceInside, isRendered, isVisible, TRANSPARENT, UNSEEN } from "../dom/presence.js";
import { allOfTag, queryAll, queryTelling } from "../dom/queries.js";
import { isShown, surfaceOf } from "../dom/surface.js";
import { ANY_TABLE } from "../dom/tables.js";
import { holds } from "../dom/tree.js";
import { fieldText } from "../dom/values.js";
import { BOXED, INLINE, TextWalk } from "../dom/walk.js";
import { sectionAround } from "../model/landmarks.js";
import { isBoilerplate, mainContent } from "../model/main-content.js";
import { elementOf } from "../model/refs.js";
import { markerOf, marksOf, shapeOf } from "./marks.js";
import { grids, isDataTable } from "./tables.js";
/** @import { Box } from "../dom/walk.js" */

/**
 * How a run of text is marked.
 * @typedef {{href?: string, code?: boolean, bold?: boolean, italic?: boolean, struck?: boolean}} Marks
 * @typedef {Marks & {text: string, image?: string}} Span
 * @typedef {{kind?: string, level?: number, indent?: number, quote?: number, language?: string}} BlockShape
 * @typedef {BlockShape & {spans?: Span[], cells?: Span[][], frame?: string, marker?: string, anchor?: boolean, apart?: boolean}} Block
 * @typedef {{shape: BlockShape, marks: Marks, flat?: boolean}} Setting what text inherits; `flat` keeps it in one block
 */

defineOp("read.prose", (request) => {
  if (request.mostElements && document.getElementsByTagName("*")[request.mostElements]) return { ...pageFacts(), skipped: true };
  revealClosedRoots();
  const named = request.ref ? elementOf(request.ref) : undefined;
  const target = named?.matches(`textarea, ${LIBRARY.editorInput}`) ? surfaceOf(named) : named;
  const canvas = target?.parentElement?.closest("canvas");
  if (target && !isRendered(canvas ?? target)) throw new OpError("not_visible", "is not visible", { element: target });
  // Sent for now, so that the walk need not start again.
  if (!target && (allOfTag("table").length || queryTelling(ANY_TABLE).length)) grids();
  const root = target ?? (request.main ? mainContent() : document.documentElement);
  const walk = new ProseWalk(request, root);
  if (root) walk.visit(root, { shape: {}, marks: {} });
  walk.endBlock();
  const inRoot = (/** @type {string} */ selector) => queryAll(selector).filter((each) => root && holds(root, each) && isShown(each));
  return {
    ...pageFacts(), type: document.contentType, blocks: walk.blocks, fields: request.fields ? walk.fields : undefined, partialGrids: walk.partialGrids,
    partialEditors: inRoot(LIBRARY.editorInput).filter(drawsInPart).length,
    pixelTerminals: inRoot(LIBRARY.terminal).filter((terminal) => extension("terminal").hasOnlyPixels(terminal)).length,
  };
});

function anchorElement() {
  const id = new URLSearchParams(`id=${location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("id");
  return (id && (document.getElementById(id) ?? document.querySelector(":target"))) || undefined;
}

/** @extends {TextWalk<Setting>} */
class ProseWalk extends TextWalk {
  /** @type {Block[]} */
  blocks = [];
  /** @type {string[]} */
  fields = [];
  /** @type {Span[]} */
  spans = [];
  /** @type {BlockShape} */
  shape = {};
  /** @type {Marks | undefined} */
  marks;
  /** What the next block will carry. @type {{marker?: string, anchor?: boolean, apart?: boolean}} */
  pending = {};
  lettering = new Lettering();
  afterSpace = true;
  /** That of the last heading. @type {Element | undefined} */
  section;
  /** @type {{of: Setting, setting: Setting} | undefined} */
  lastStruck;
  size = 0;
  partialGrids = 0;

  /** @param {go.reading.Request} request @param {Element} root */
  constructor(request, root) {
    super(UNSEEN, root);
    this.request = request;
    this.root = root;
    this.anchor = request.anchored ? anchorElement() : undefined;
  }

  /** @override @param {Box} box @param {Setting} setting */
  element(box, setting) {
    const { element, tag, flow } = box;
    this.meet(element);
    if (this.hasEnough() || this.absence & TRANSPARENT || (this.request.main && flow !== INLINE && element !== this.root && isBoilerplate(element, this.root))) return;
    // Something pinned to the viewport can show from inside what is hidden.
    if (this.absence) return this.children(box, setting);
    if (/^h[1-6]$/.test(tag)) this.section = sectionAround(element);
    const inside = this.settingIn(element, tag, setting);
    if (tag === "br") return this.add("\n", setting, true);
    if (flow === INLINE) return this.content(box, inside);
    const boxed = (flow === BOXED || box.display === "table-cell") && tag !== "table";
    this.separate(boxed, setting);
    if (tag === "li" && element !== this.root && inside.shape.indent !== setting.shape.indent) this.pending.marker = markerOf(element);
    this.content(box, inside);
    this.separate(boxed, setting);
    if (tag === "li") this.pending.marker = undefined;
    if (element === this.section) this.pending.apart = true;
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

  /** @param {Box} box @param {Setting} setting */
  content(box, setting) {
    const { element, tag, style } = box;
    const visible = style.visibility === "visible";
    // A canvas says what its fallback table does.
    const table = (tag === "canvas" && element.querySelector(ANY_TABLE)) || element;
    if (tag === "input" || tag === "select" || tag === "textarea") {
      if (!visible) return;
      const text = fieldText(element, style);
      this.fields.push(text);
      this.add(text, setting, tag === "textarea");
    } else if (tag === "iframe" || tag === "frame") {
      if (!isVisible(element) || element.clientHeight <= 2) return;
      if (!setting.flat) this.endBlock();
      this.blocks.push({ frame: frameIdOf(element) });
    } else if (element instanceof HTMLImageElement) {
      if (visible && this.request.marked && squeeze(element.alt)) this.image(element, setting);
    } else if (!setting.flat && isDataTable(table)) {
      this.table(table, setting);
    } else {
      this.children(box, setting);
    }
  }

  /** @override @param {string} data @param {Node} node @param {Box} parent @param {Setting} setting */
  text(data, node, parent, setting) {
    const verbatim = parent.style.getPropertyValue("white-space-collapse") !== "collapse";
    if (setting.shape.kind === "code" || !data.trim()) this.add(data, setting, verbatim);
    else this.add(data, parent.type === "struck" ? this.struck(setting) : setting, verbatim, node);
  }

  /** One setting for all struck text in another, so that its runs join. @param {Setting} setting */
  struck(setting) {
    if (this.lastStruck?.of !== setting) this.lastStruck = { of: setting, setting: { ...setting, marks: { ...setting.marks, struck: true } } };
    return this.lastStruck.setting;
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
    this.visit(element, { shape: {}, marks, flat: true });
    this.lettering.next("");
    this.afterSpace = true;
    return this.spans.splice(0);
  }

  /** @param {Element} table @param {Setting} setting */
  table(table, setting) {
    this.endBlock();
    const caption = table instanceof HTMLTableElement && table.caption;
    if (caption) this.visit(caption, setting);
    let kind = "head";
    /** @type {Set<Element>} */
    const said = new Set();
    const model = grids().modelOf(table);
    if (grids().isPartial(model)) this.partialGrids++;
    for (const row of model.rows) {
      this.meet(row.element);
      if (this.hasEnough()) break;
      if (absenceInside(row.element, styleOf(row.element), true, 0, TRANSPARENT)) continue;
      const cells = Array.from(row.cells, (cell) => (!cell || said.has(cell) || !said.add(cell) ? [] : this.flatten(cell, setting.marks)));
      if (!cells.some((spans) => spans.length)) continue;
      this.push({ ...setting.shape, kind, cells }, cells.flat());
      kind = "row";
    }
  }
}
