// Lays out what a person sees in the page as lines of text and controls.

import { includesText } from "../base/compare.js";
import { runOp } from "../base/ops.js";
import { hasWords } from "../base/strings.js";
import { boxesOf } from "../dom/boxes.js";
import { pairUp } from "../dom/caches.js";
import { describe } from "../dom/describe.js";
import { codeInputOf, isGutter } from "../dom/editors.js";
import { listenersOf } from "../dom/inspection.js";
import { nameOf } from "../dom/names.js";
import { isRendered, liesBeforePage, OUT_OF_LAYOUT, TRANSPARENT, UNSEEN } from "../dom/presence.js";
import { allOfTag, queryTelling } from "../dom/queries.js";
import { CONTROL_SELECTOR, FIELD_ROLES, informalRoles, isControl, isEditingHost, roleOf } from "../dom/roles.js";
import { overflows } from "../dom/scrolling.js";
import { isShown, isStyledInput, surfaceOf } from "../dom/surface.js";
import { survey, tellingElements } from "../dom/survey.js";
import { readLine } from "../dom/text.js";
import { rootOf, shadowOf } from "../dom/tree.js";
import { BOXED, INLINE, TextWalk, WITHOUT_TEXT_INSIDE } from "../dom/walk.js";
import { informalRoleOf, offerInformal } from "./informal.js";
import { LineWriter, LIVE_ROLES } from "./lines.js";
import { captionPictures, isCellOrItem } from "./pictures.js";
import { forgetRestyling, heldBy, recallBlock, rememberBlock, rememberedBlocks, wasRestyled, WORTH_REMEMBERING } from "./remembered.js";
/** @import { Box } from "../dom/walk.js" */
/** @import { FieldState } from "./remembered.js" */

/**
 * What an element inherits from those around it.
 * @typedef {object} Surroundings
 * @property {number} depth how many groups it is in
 * @property {boolean} [pointer] its parent has the pointer cursor
 * @property {boolean} [mute] its text is already said by a name
 * @property {boolean} [inControl]
 * @property {boolean} [restyled] an ancestor changed, so what was remembered of it may be wrong
 * @property {boolean} [scrolls] it is in a box that scrolls
 * @property {DOMRect} [window] a box that hides whatever lies left or right of it
 * @property {Element} [label] the control whose label it is in
 */

/** @typedef {InstanceType<Extensions["vast"]["ShortCut"]>} ShortCut */

/** How the grid bundle lays out each data grid. @typedef {Map<Element, (walk: ViewWalk, around: Surroundings) => boolean>} GridLayOuts */

/** Tags that mean nothing to a view, unless a telling attribute says otherwise. They are most of a page. */
const MERE_MARKUP = new Set(["span", "code", "em", "strong", "b", "i", "p", "li", "dt", "dd", "td", "tr", "th", "tbody", "sup", "small", "tt", "var", "cite", "pre", "blockquote"]);

/**
 * @param {Element[]} roots
 * @param {boolean} reuse whether unchanged subtrees outside the viewport may be taken from the last walk
 * @param {ShortCut} [shortCut]
 */
export function layOutLines(roots, reuse, shortCut) {
  survey();
  const grids = [...queryTelling("[role$=grid], [role=table][aria-rowcount]"), ...allOfTag("table").filter(keepsRoomForRows)];
  const walk = new ViewWalk(reuse, grids[0] && /** @type {GridLayOuts} */ (runOp({ op: "grid.layOuts" }, ...grids)), shortCut);
  for (const root of roots) {
    walk.visit(root, { depth: 0 });
    walk.page.endLine();
  }
  if (roots[0] === document.documentElement && !shortCut) forgetRestyling();
  return walk.page.lines;
}

/** Whether a table, or the box that it has to itself, is far taller than its rows, as a virtual one is. @param {Element} table */
function keepsRoomForRows(table) {
  const room = table.parentElement?.childElementCount === 1 ? table.parentElement : table;
  return room.scrollHeight > 300 * /** @type {HTMLTableElement} */ (table).rows.length && table.querySelector("th");
}

/** @extends {TextWalk<Surroundings>} */
export class ViewWalk extends TextWalk {
  page = new LineWriter();
  #visited = 0;
  /** Counts what can change unnoticed, such as frames and editors. No block with one is remembered. */
  unobservable = 0;
  /** @type {FieldState[]} */
  #fields = [];
  /** @type {Set<Element>} */
  #listed = new Set();
  #reuse;
  #grids;
  #shortCut;

  /** @param {boolean} reuse @param {GridLayOuts} [grids] @param {ShortCut} [shortCut] */
  constructor(reuse, grids, shortCut) {
    super(UNSEEN);
    this.#shortCut = shortCut;
    this.#grids = grids;
    this.#reuse = reuse;
  }

  /** @override @param {Element} element @param {Surroundings} around */
  visit(element, around) {
    if (this.#shortCut?.skips(element, this.page.lines.length)) this.unobservable++;
    else super.visit(element, around);
  }

  /** @override @param {Box} box @param {Surroundings} around */
  element(box, around) {
    const { element, flow } = box;
    this.#visited++;
    if (tellingElements.has(element) && element.hasAttribute("inert")) return;
    if (this.#reuse && !around.restyled && wasRestyled(element)) around = { ...around, restyled: true };
    if (!this.absence && this.#grids?.get(element)?.(this, around)) {
      this.unobservable++;
    } else if (box.tag === "br") {
      this.page.endLine();
    } else if (flow === INLINE) {
      this.#content(box, around);
    } else if (flow === BOXED) {
      this.page.gap();
      this.#scrollPort(box, around);
      this.page.gap();
    } else {
      this.#block(box, around);
    }
  }

  /** @override @param {string} data @param {Node} node @param {Box} parent @param {Surroundings} around */
  text(data, node, parent, around) {
    // Until a line is shown, its breaks are a character that is no white space.
    if (this.inCode && data.includes("\n") && parent.style.whiteSpace.startsWith("pre")) data = data.replaceAll("\n", " \x85 ");
    if (this.inCode || !data.trim()) this.page.text(data, parent.element, around.depth);
    else this.page.text(data, parent.element, around.depth, node, parent.type === "struck");
  }

  /** Whether a control here could be used. A transparent one can, and often shows on hover. @param {CSSStyleDeclaration} style */
  #showsControl(style) {
    return (!this.absence || (this.absence === TRANSPARENT && style.pointerEvents !== "none")) && style.visibility === "visible";
  }

  /** @param {Box} box @param {Surroundings} around */
  #block(box, around) {
    const { element, tag } = box;
    const [{ page, unobservable }, fields, visited] = [this, this.#fields, this.#visited];
    page.endLine();
    const memory = this.#reuse && !around.restyled && recallBlock(element);
    if (memory) {
      for (const line of memory.lines) page.lines.push(line);
      for (const field of memory.fields) fields.push(field);
      this.#visited += WORTH_REMEMBERING;
      return;
    }
    const start = page.lines.length;
    const firstField = fields.length;
    this.#scrollPort(box, around);
    page.endLine();
    if (!around.mute && !this.absence && isCellOrItem(element, tag)) captionPictures(page.lines, start, element, around.depth);
    if (page.lines.length > start) page.gather(start, element, tag, box.display === "flex" && box.style.flexDirection.startsWith("row"));
    if (this.#visited - visited >= WORTH_REMEMBERING && this.unobservable === unobservable) {
      rememberBlock(element, page.lines.slice(start), fields.slice(firstField));
    } else {
      rememberedBlocks.known.delete(element);
    }
  }

  /** Works out what a box scrolls, or hides at its sides. @param {Box} box @param {Surroundings} around */
  #scrollPort(box, around) {
    const { element, tag } = box;
    const { position, overflow } = box.style;
    if (position === "fixed") {
      around = { ...around, window: undefined, scrolls: false };
      this.unobservable++;
    } else if (position === "absolute" && around.window && !around.scrolls) {
      around = { ...around, window: undefined };
    }
    let scrollable = false;
    if (overflow !== "visible" && tag !== "body" && tag !== "html" && !(this.absence & OUT_OF_LAYOUT)) {
      scrollable = /auto|scroll/.test(overflow) && overflows(element);
      if (scrollable) around = { ...around, scrolls: true, window: undefined };
      else if (element.scrollWidth > element.clientWidth + 1) around = { ...around, window: element.getBoundingClientRect() };
    }
    this.#content(box, around, scrollable);
  }

  /** @param {Box} box @param {Surroundings} around @param {boolean} [scrollable] */
  #content(box, around, scrollable = false) {
    const { element, tag, style } = box;
    const pointer = (tag === "a" && element.hasAttribute("href")) || style.cursor === "pointer";
    if (!scrollable && pointer === Boolean(around.pointer) && MERE_MARKUP.has(tag) && !tellingElements.has(element) && !listenersOf(element)) {
      this.children(box, around, around.mute);
      return;
    }
    const visible = this.#showsControl(style);
    const role = roleOf(element);
    if (role && isControl(element, role)) {
      // An input may be hidden on purpose, while what stands for it shows.
      if (visible || (surfaceOf(element) !== element && isShown(element))) this.#control(box, role, around);
      return;
    }
    if (tag === "div" && isGutter(element)) return;
    const code = tag === "div" && codeInputOf(element);
    if (code) {
      this.unobservable++;
      if (visible && isWithinReach(element, around)) this.#offer(code, "textbox", around);
      return;
    }
    if (tag === "iframe" || tag === "frame") {
      this.unobservable++;
      if (visible && isWithinReach(element, around, 2)) this.page.frame(element, around.depth);
      return;
    }
    let inside = pointer === Boolean(around.pointer) ? around : { ...around, pointer };
    if (tag === "label" && visible) inside = this.#label(/** @type {HTMLLabelElement} */ (element), inside);

    // Some dropdowns call their trigger a menu.
    const isTrigger = pointer && !around.pointer && role === "menu" && element.matches("[aria-haspopup], [aria-expanded], [tabindex='0']");
    const group = visible && !isTrigger ? this.page.openGroup(element, role, scrollable && tag !== "pre", around.depth) : undefined;
    if (group) inside = { ...inside, depth: around.depth + 1 };
    // In a control only an icon can be one more, as a tab's close icon is.
    const isIcon = around.inControl && !hasWords(element.textContent ?? "");
    const stands = (pointer && !around.pointer) || (isIcon && element.hasAttribute("title"));
    const informal = visible && !group && !inside.label && (isIcon || !around.inControl) && informalRoleOf(element, role, Boolean(stands));
    if (informal && isIcon) inside = { ...inside, label: element };
    const mark = informal || role === "heading" || LIVE_ROLES.has(role) ? this.page.mark() : undefined;
    if (visible && WITHOUT_TEXT_INSIDE.has(tag)) this.#media(element, tag, around);
    else this.children(box, inside, inside.mute);

    if (group) this.page.closeGroup(group);
    if (informal) this.#visited += WORTH_REMEMBERING;
    if (mark && informal && isWithinReach(element, around)) offerInformal(this.page, mark, element, informal, around.depth);
    else if (mark) this.page.classify(mark, element, role);
  }

  /** @param {Box} box @param {string} role @param {Surroundings} around */
  #control(box, role, around) {
    const { element, tag } = box;
    if (FIELD_ROLES.has(role) || tag === "input") this.#noteField(element);
    const surface = surfaceOf(element);
    if (!(surface instanceof HTMLLabelElement && isStyledInput(element)) && isWithinReach(surface, around)) this.#offer(element, role, around, surface);
    const holdsControls = element.firstElementChild && tag !== "select" && !isEditingHost(element) &&
      (element.querySelector(CONTROL_SELECTOR) || role === "combobox");
    if (holdsControls || shadowOf(element)) this.children(box, { ...around, mute: true, pointer: true }, true);
    else if (role === "tab" && element.childElementCount > 1) this.children(box, { ...around, mute: true, inControl: true, pointer: box.style.cursor === "pointer" }, true);
    // A label can hide what a control says.
    if (FIELD_ROLES.has(role) || !tellingElements.has(element) || around.mute || !element.matches("[aria-label], [aria-labelledby]")) return;
    const text = readLine(element, { heeds: UNSEEN, except: `[aria-hidden=true], ${CONTROL_SELECTOR}`, enough: 1000 });
    if (hasWords(text) && !includesText(nameOf(element, role), text)) this.page.text(text, element, around.depth);
  }

  /** @param {Element} field */
  #noteField(field) {
    const isNative = field instanceof HTMLInputElement || field instanceof HTMLSelectElement || field instanceof HTMLTextAreaElement;
    if (isNative) this.#fields.push({ field, held: heldBy(field) });
    else this.unobservable++;
  }

  /** @param {Element} element @param {string} role @param {Surroundings} around @param {Element} [surface] */
  #offer(element, role, around, surface = surfaceOf(element)) {
    if (this.#listed.has(element)) return;
    if (isStyledInput(element)) this.#listed.add(element);
    // Any control but a link takes as long to describe as several elements do to walk.
    if (role !== "link") this.#visited += WORTH_REMEMBERING;
    this.page.item({ element, control: describe(element, role) }, surface, around.depth);
  }

  /** A label's text is said by its control's name. It also stands in for an input that is hidden behind it.
   * @param {HTMLLabelElement} label @param {Surroundings} around @returns {Surroundings} */
  #label(label, around) {
    const { control } = label;
    if (!control) return around;
    pairUp(label, control);
    this.#noteField(control);
    const surface = surfaceOf(control);
    if (surface === label && isWithinReach(label, around)) this.#offer(control, roleOf(control), around);
    if (!isRendered(surface)) return around;
    const named = !control.hasAttribute("aria-label") && !control.hasAttribute("aria-labelledby");
    return { ...around, label: control, mute: around.mute || named };
  }

  /** @param {Element} element @param {string} tag @param {Surroundings} around */
  #media(element, tag, around) {
    if ((tag === "canvas" || element.hasAttribute("controls")) && isWithinReach(element, around, 40)) {
      informalRoles.set(element, tag);
      this.#offer(element, "", around);
    }
    const mapName = element.getAttribute("usemap")?.slice(1);
    for (const area of mapName ? rootOf(element).querySelectorAll(`map[name="${CSS.escape(mapName)}"] area[href]`) : []) {
      this.#offer(area, "link", around);
    }
  }
}

/**
 * Whether a person could bring an element under the pointer.
 * @param {Element} element @param {Surroundings} around @param {number} [least] the size that it must exceed
 */
function isWithinReach(element, around, least = 1) {
  let box = element.getBoundingClientRect();
  if (box.width === 0 || box.height === 0) [box] = boxesOf(element);
  if (!box || (box.width <= least && box.height <= least)) return false;
  if (around.window && (box.right <= around.window.left || box.left >= around.window.right)) return false;
  return around.scrolls || !liesBeforePage(box);
}
