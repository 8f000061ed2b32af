// Walks the page as it is drawn, and lays out what a person sees there as lines of text and controls.

/**
 * What an element inherits from those around it.
 * @typedef {object} Surroundings
 * @property {number} depth how many groups it is in
 * @property {boolean} [pointer] its parent has the pointer cursor
 * @property {boolean} [mute] its text is already said by a name, or cannot be seen
 * @property {boolean} [cutOff] a box without a size hides it
 * @property {boolean} [restyled] an ancestor changed, so what was remembered of it may be wrong
 * @property {boolean} [scrolls] it is in a box that scrolls
 * @property {DOMRect} [window] a box that hides whatever lies left or right of it
 * @property {Element} [label] the control whose label it is in
 */

const { ELEMENT_NODE, TEXT_NODE } = Node;
const NESTING_LIMIT = 1000;
/** Tags that mean nothing to a view, unless a telling attribute says otherwise. They are most of a page. */
const MERE_MARKUP = new Set(["span", "code", "em", "strong", "b", "i", "p", "li", "dt", "dd", "td", "tr", "th", "tbody", "sup", "small", "tt", "var", "cite", "pre", "blockquote"]);
const WITHOUT_TEXT_INSIDE = new Set(["img", "canvas", "video", "audio", "object", "embed", "progress", "meter"]);

function tooDeep() {
  return new Refusal("too_deep", `the page nests elements over ${NESTING_LIMIT} deep, which is the limit`, {
    lasting: true, hint: "name an element inside the deep part by CSS, as in: tabwire snapshot --within '#inner'",
  });
}

/**
 * @param {Element[]} roots
 * @param {boolean} reuse whether unchanged subtrees outside the viewport may be taken from the last walk
 */
function outline(roots, reuse) {
  const walk = new Walk(reuse);
  for (const root of roots) {
    walk.element(root, { depth: 0 });
    walk.page.endLine();
  }
  if (roots[0] === document.documentElement) forgetRestyling();
  return walk.page.lines;
}

class Walk {
  page = new LineWriter();
  visited = 0;
  /** Counts what can change unnoticed, such as frames and editors. No block with one is remembered. */
  unobservable = 0;
  /** @type {FieldState[]} */
  fields = [];
  nesting = 0;
  /** Code is taken as it is written: its tokens can be most of a page, and each read of a style costs. */
  inCode = false;
  /** How the last element with text draws it. @type {{parent?: Element, sized?: boolean, struck?: boolean}} */
  type = {};
  /** @type {Set<Element>} */
  listed = new Set();

  /** @param {boolean} reuse */
  constructor(reuse) {
    this.reuse = reuse;
    survey();
  }

  /** @param {Element} element @param {Surroundings} around */
  element(element, around) {
    const tag = element.localName;
    if (NEVER_DRAWN.has(tag)) return;
    this.visited++;
    const style = styleOf(element);
    const { display } = style;
    if (display === "none" || (tellingElements.has(element) && element.hasAttribute("inert"))) return;
    if (++this.nesting > NESTING_LIMIT) throw tooDeep();
    if (this.reuse && !around.restyled && restyledSinceWalk.has(element)) around = { ...around, restyled: true };
    const { inCode } = this;
    this.inCode ||= tag === "pre" || tag === "code";
    if (tag === "br") {
      this.page.endLine();
    } else if (display === "inline" || display === "contents") {
      this.content(element, tag, style, inCode && tag === "span" ? around : veiled(element, style, around));
    } else if (display.startsWith("inline") || display.startsWith("ruby")) {
      this.page.gap();
      this.box(element, tag, style, around);
      this.page.gap();
    } else {
      this.block(element, tag, style, display, around);
    }
    this.inCode = inCode;
    this.nesting--;
  }

  /** @param {Element} element @param {string} tag @param {CSSStyleDeclaration} style @param {string} display @param {Surroundings} around */
  block(element, tag, style, display, around) {
    const { page, fields, visited, unobservable } = this;
    page.endLine();
    const memory = this.reuse && !around.restyled && recallBlock(element);
    if (memory) {
      for (const line of memory.lines) page.lines.push(line);
      for (const field of memory.fields) fields.push(field);
      this.visited += WORTH_REMEMBERING;
      return;
    }
    const start = page.lines.length;
    const firstField = fields.length;
    this.box(element, tag, style, around);
    page.endLine();
    if (!around.mute && !around.cutOff && isCellOrItem(element, tag)) captionPictures(page.lines, start, element, around.depth);
    if (page.lines.length > start) page.gather(start, element, tag, display === "flex" && style.flexDirection.startsWith("row"));
    if (this.visited - visited >= WORTH_REMEMBERING && this.unobservable === unobservable) {
      rememberBlock(element, page.lines.slice(start), fields.slice(firstField));
    } else {
      rememberedBlocks.delete(element);
    }
  }

  /**
   * Works out what an element's box hides or scrolls.
   * @param {Element} element @param {string} tag @param {CSSStyleDeclaration} style @param {Surroundings} around
   */
  box(element, tag, style, around) {
    const { position, overflow } = style;
    if (position === "fixed") {
      const box = element.getBoundingClientRect();
      around = { ...around, window: undefined, scrolls: false, cutOff: box.width * box.height > 0 && !inViewport(box) };
      this.unobservable++;
    } else if (position === "absolute" && (around.cutOff || around.window) && isVisible(element)) {
      around = { ...around, cutOff: false, window: around.scrolls ? around.window : undefined };
    }
    around = veiled(element, style, around);
    let scrollable = false;
    if (overflow !== "visible" && tag !== "body" && tag !== "html") {
      scrollable = /auto|scroll/.test(overflow) && overflows(element);
      if (hidesContent(element, style)) around = { ...around, cutOff: true };
      else if (scrollable) around = { ...around, scrolls: true, window: undefined };
      else if (element.scrollWidth > element.clientWidth + 1) around = { ...around, window: element.getBoundingClientRect() };
    }
    if (tellingElements.has(element) && element.hasAttribute("hidden") && style.contentVisibility === "hidden") return;
    this.content(element, tag, style, around, scrollable);
  }

  /**
   * @param {Element} element @param {string} tag @param {CSSStyleDeclaration} style @param {Surroundings} around
   * @param {boolean} [scrollable]
   */
  content(element, tag, style, around, scrollable = false) {
    const visible = !around.cutOff && style.visibility === "visible";
    const pointer = (tag === "a" && element.hasAttribute("href")) || style.cursor === "pointer";
    if (!scrollable && pointer === Boolean(around.pointer) && MERE_MARKUP.has(tag) && !tellingElements.has(element) && !listeners.has(element)) {
      this.children(element, tag, visible, around);
      return;
    }
    const role = roleOf(element);
    if (role && isControl(element, role)) {
      // A dropdown's input may be hidden on purpose, while the box around it shows.
      const face = !visible && role === "combobox" && surfaceOf(element);
      if (visible || (face && face !== element && isVisible(face))) this.control(element, role, around);
      return;
    }
    if (tag === "div" && isGutter(element)) return;
    const code = tag === "div" && codeInputOf(element);
    if (code) {
      this.unobservable++;
      if (visible && isWithinReach(element, around)) this.offer(code, "textbox", around);
      return;
    }
    if (tag === "iframe" || tag === "frame") {
      this.unobservable++;
      if (visible && isWithinReach(element, around, 2)) this.page.frame(element, around.depth);
      return;
    }
    let inside = pointer === Boolean(around.pointer) ? around : { ...around, pointer };
    if (tag === "label" && visible) inside = this.label(/** @type {HTMLLabelElement} */ (element), inside);

    // Some dropdowns call their trigger a menu.
    const isTrigger = pointer && !around.pointer && role === "menu" && element.matches("[aria-haspopup], [aria-expanded], [tabindex='0']");
    const group = visible && !isTrigger ? this.page.openGroup(element, role, scrollable && tag !== "pre", around.depth) : undefined;
    if (group) inside = { ...inside, depth: around.depth + 1 };
    const informal = visible && !group && !inside.label && informalRoleOf(element, role, pointer && !around.pointer);
    const mark = informal || role === "heading" || LIVE_ROLES.has(role) ? this.page.mark() : undefined;
    if (WITHOUT_TEXT_INSIDE.has(tag)) this.media(element, tag, visible, around);
    else this.children(element, tag, visible, inside);

    if (group) this.page.closeGroup(group);
    if (informal) this.visited += WORTH_REMEMBERING;
    if (mark && informal && isWithinReach(element, around)) offerInformal(this.page, mark, element, informal, around.depth);
    else if (mark) this.page.classify(mark, element, role);
  }

  /** @param {Element} element @param {string} tag @param {boolean} visible @param {Surroundings} around */
  children(element, tag, visible, around) {
    const speaks = visible && !around.mute;
    const root = shadowOf(element);
    if (root) addShadowRoot(root);
    if (tag === "details" && !element.hasAttribute("open")) {
      const summary = element.querySelector(":scope > summary");
      if (summary) this.element(summary, around);
    } else if (tag === "slot") {
      for (const child of drawnChildren(element)) this.child(child, element, speaks, around);
    } else if (root || element.firstElementChild) {
      for (let child = (root ?? element).firstChild; child; child = child.nextSibling) this.child(child, element, speaks, around);
    } else if (speaks) {
      // Reading a leaf's text in one piece spares the engine an object for each text node.
      this.text(element.textContent ?? "", element, element, around);
    }
  }

  /** @param {Node} child @param {Element} parent @param {boolean} speaks @param {Surroundings} around */
  child(child, parent, speaks, around) {
    const type = child.nodeType;
    if (type === ELEMENT_NODE) this.element(/** @type {Element} */ (child), around);
    else if (type === TEXT_NODE && speaks) this.text(/** @type {Text} */ (child).data, child, parent, around);
  }

  /** @param {string} data @param {Node} node @param {Element} parent @param {Surroundings} around */
  text(data, node, parent, around) {
    if (this.inCode || !data.trim()) {
      this.page.text(data, parent, around.depth);
      return;
    }
    if (this.type.parent !== parent) {
      const style = styleOf(parent);
      this.type = { parent, sized: hasLetterSize(style), struck: isStruck(style) };
    }
    if (this.type.sized) this.page.text(data, parent, around.depth, node, this.type.struck);
  }

  /** @param {Element} element @param {string} role @param {Surroundings} around */
  control(element, role, around) {
    if (FIELD_ROLES.has(role) || element.localName === "input") this.noteField(element);
    const surface = surfaceOf(element);
    if (!(surface instanceof HTMLLabelElement && isStyledInput(element)) && isWithinReach(surface, around)) this.offer(element, role, around, surface);
    const holdsControls = element.firstElementChild && element.localName !== "select" && !isEditingHost(element) &&
      (element.querySelector(CONTROL_SELECTOR) || role === "combobox");
    if (holdsControls || shadowOf(element)) {
      this.children(element, element.localName, true, { ...around, mute: true, pointer: true });
    }
  }

  /** @param {Element} field */
  noteField(field) {
    const isNative = field instanceof HTMLInputElement || field instanceof HTMLSelectElement || field instanceof HTMLTextAreaElement;
    if (isNative) this.fields.push({ field, held: heldBy(field) });
    else this.unobservable++;
  }

  /** @param {Element} element @param {string} role @param {Surroundings} around @param {Element} [surface] */
  offer(element, role, around, surface = surfaceOf(element)) {
    if (this.listed.has(element)) return;
    if (isStyledInput(element)) this.listed.add(element);
    // Any control but a link takes as long to describe as several elements do to walk.
    if (role !== "link") this.visited += WORTH_REMEMBERING;
    this.page.item({ element, control: describe(element, role) }, surface, around.depth);
  }

  /** A label's text is said by its control's name. It also stands in for an input that is hidden behind it.
   * @param {HTMLLabelElement} label @param {Surroundings} around @returns {Surroundings} */
  label(label, around) {
    const { control } = label;
    if (!control) return around;
    pairUp(label, control);
    this.noteField(control);
    const surface = surfaceOf(control);
    if (surface === label && isWithinReach(label, around)) this.offer(control, roleOf(control), around);
    if (!isRendered(surface)) return around;
    const named = !control.hasAttribute("aria-label") && !control.hasAttribute("aria-labelledby");
    return { ...around, label: control, mute: around.mute || named };
  }

  /** @param {Element} element @param {string} tag @param {boolean} visible @param {Surroundings} around */
  media(element, tag, visible, around) {
    if (!visible) return;
    if ((tag === "canvas" || element.hasAttribute("controls")) && isWithinReach(element, around, 40)) {
      informalRoles.set(element, tag);
      this.offer(element, "", around);
    }
    const mapName = element.getAttribute("usemap")?.slice(1);
    for (const area of mapName ? rootOf(element).querySelectorAll(`map[name="${CSS.escape(mapName)}"] area[href]`) : []) {
      this.offer(area, "link", around);
    }
  }
}

/** A transparent control still works, and often shows on hover; transparent text is simply not there.
 * @param {Element} element @param {CSSStyleDeclaration} style @param {Surroundings} around */
function veiled(element, style, around) {
  return isTransparent(element, style) ? { ...around, mute: true, cutOff: around.cutOff || style.pointerEvents === "none" } : around;
}

/** @param {Element} box */
function overflows(box) {
  const SLACK = 4;
  return box.scrollHeight > box.clientHeight + SLACK || box.scrollWidth > box.clientWidth + SLACK;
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
  return around.scrolls || ((box.right > 0 || box.right + scrollX > 0 || document.dir === "rtl") && (box.bottom > 0 || box.bottom + scrollY > 0));
}
