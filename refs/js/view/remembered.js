// The lines of blocks that have not changed since the last walk, so that a step's cost follows what changed.

// Checking a smaller block would cost as much as walking it.
const WORTH_REMEMBERING = 8;

/**
 * A native field, and what it held. That changes without a mutation.
 * @typedef {{field: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement, held: string}} FieldState
 */

/** @type {WeakMap<Node, {lines: Line[], fields: FieldState[], width: number, height: number}>} */
let rememberedBlocks = new WeakMap();
/** @type {WeakSet<Node>} */
let restyledSinceWalk = new WeakSet();
/** A field's labels, and a label's field: the lines of each depend on the other. @type {WeakMap<Node, Set<Node>>} */
const partners = new WeakMap();

function forgetOutline() {
  rememberedBlocks = new WeakMap();
}

function forgetRestyling() {
  restyledSinceWalk = new WeakSet();
}

/** @param {Node} changed @param {boolean} restyled whether its descendants may look different too */
function forgetOutlineOf(changed, restyled) {
  if (restyled) restyledSinceWalk.add(changed);
  const starts = new Set([changed instanceof ShadowRoot ? changed.host : changed]);
  for (const start of starts) {
    for (let node = /** @type {Node | null} */ (start); node; node = drawnParent(node)) {
      rememberedBlocks.delete(node);
      roughNames.delete(node);
      partners.get(node)?.forEach((partner) => starts.add(partner));
    }
  }
}

/** @param {HTMLLabelElement} label @param {Element} field */
function pairUp(label, field) {
  if (partners.get(label)?.has(field)) return;
  // The field's lines may have been remembered before it had this label.
  forgetOutlineOf(field, false);
  partners.set(label, new Set([field]));
  partners.set(field, new Set([label, ...[...(partners.get(field) ?? [])].filter((each) => each.isConnected)]));
}

/** @param {FieldState["field"]} field */
function heldBy(field) {
  const choice = field instanceof HTMLSelectElement ? [...field.selectedOptions].map((option) => option.index) : field.value;
  const ticks = field instanceof HTMLInputElement && `${field.checked}${field.indeterminate}`;
  return `${ticks}${field.matches(":user-invalid")}${secretFields.has(field)}${choice}`;
}

/** @param {Element} block @param {Line[]} lines @param {FieldState[]} fields */
function rememberBlock(block, lines, fields) {
  const { width, height } = block.getBoundingClientRect();
  rememberedBlocks.set(block, { lines, fields, width, height });
}

/** What was remembered of a block, if it is out of sight and still has its size and its values. @param {Element} block */
function recallBlock(block) {
  const memory = rememberedBlocks.get(block);
  if (!memory) return undefined;
  const box = block.getBoundingClientRect();
  const sameSize = Math.abs(box.width - memory.width) + Math.abs(box.height - memory.height) < 0.5;
  return sameSize && box.height > 0 && !inViewport(box) && memory.fields.every(({ field, held }) => heldBy(field) === held) ? memory : undefined;
}
