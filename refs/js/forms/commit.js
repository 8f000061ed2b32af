// Ends an edit as leaving the field does. Many pages hear of a value, or check it, only then.

import { listenDuringAction, whenActionEnds } from "../act/action.js";
import { settle } from "../act/settle.js";
import { includesText } from "../base/compare.js";
import { defineOp } from "../base/ops.js";
import { styleOf } from "../dom/boxes.js";
import { followChanges, noticeChanges } from "../dom/changes.js";
import { tiedLabels } from "../dom/labels.js";
import { isForScreenReaders, isVisible } from "../dom/presence.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, focusedElement, holds, isVast, pointedTo } from "../dom/tree.js";
import { kindOf } from "../model/fields.js";
import { modalLayers } from "../model/modal.js";
import { entriesByRef } from "../model/refs.js";
import { ROW_SELECTOR } from "../model/rows.js";
import { calendarGrids, suggests } from "./find.js";
import { fieldNow } from "./held.js";
import { endKeyGuard } from "./key-guard.js";
import { floatingBox, listsOf, textsWithin } from "./lists.js";
import { readField } from "./read.js";
import { rememberSurroundings } from "./tags.js";
import { heldText } from "./value.js";

const FOCUS_EVENTS = ["blur", "focusout", "focus", "focusin"];
const LIST_ITEMS = "li, [role=option], [role=menuitem]";
const MOST_CHANGES = 200;
const MOST_SLICES = 10;
/** In pixels: how far from its field a list of suggestions may start. */
const NEAR = 60;

/** The fields that stay when the focus goes, unlike an editor that opened with it. @type {WeakSet<Element>} */
const lastingFields = new WeakSet();
/** @type {WeakSet<object>} the entries of those whose last edit has been committed */
const committed = new WeakSet();
/** What has changed since an edit began. @type {Set<Element> | undefined} */
let changedSinceEdit;

/** @param {Node} node */
function noteChange(node) {
  const element = node instanceof Element ? node : node.parentElement;
  if (element && changedSinceEdit && changedSinceEdit.size < MOST_CHANGES) changedSinceEdit.add(element);
}

followChanges({ changed: noteChange, added: noteChange });

/** @param {number} ref @param {Element} field @param {Element | null} earlierFocus */
export function watchEdit(ref, field, earlierFocus) {
  committed.delete(entriesByRef.get(ref) ?? {});
  changedSinceEdit = new Set();
  whenActionEnds(() => (changedSinceEdit = undefined));
  rememberSurroundings(ref, field);
  noteWhetherLasting(field, earlierFocus);
}

/** @param {Element} field @param {Element | null} earlierFocus */
export function noteWhetherLasting(field, earlierFocus) {
  // A popover, or a row that is being edited, may close as soon as none of its fields has the focus.
  const shared = closestDrawn(field, (box) => box.matches(`${ROW_SELECTOR}, [aria-modal=true], :modal`) || /^(absolute|fixed)$/.test(styleOf(box).position));
  const mayClose = shared && !shared.matches("[aria-modal=true], :modal") && !isVast(shared) && holds(shared, earlierFocus);
  // An editor that opens in the place of a text has no label that a person sees.
  const isLabelled = [...tiedLabels(field), ...pointedTo(field, "aria-labelledby")].some((label) => isVisible(label) && !isForScreenReaders(styleOf(label)));
  if ((isLabelled || !holds(field, earlierFocus)) && !mayClose) lastingFields.add(field);
}

// Commits a field that holds the text, lets the page answer, and reads the field back.
defineOp("forms.commitField", async ({ ref, text, keepFocus, times }) => {
  const [entry, field] = [entriesByRef.get(ref), fieldNow(ref)];
  if (entry && !committed.has(entry) && field?.isConnected && heldText(field) === text) {
    endKeyGuard();
    committed.add(entry);
    if (holds(field, focusedElement()) && !suggests(field)) await commit(ref, /** @type {HTMLElement} */ (field), keepFocus, () => settleInPage(times));
  }
  return { ...readField(ref), committed: committed.has(entry ?? {}), suggested: Boolean(field?.isConnected && isSuggested(field)) };
});

// Leaves a field and comes back, where that closes nothing. Says whether it did.
defineOp("forms.leaveAndReturn", async ({ ref, times }) => {
  const field = /** @type {HTMLElement | undefined} */ (fieldNow(ref));
  if (!field || !lastingFields.has(field) || !holds(field, focusedElement())) return false;
  changedSinceEdit = undefined;
  endKeyGuard();
  await commit(ref, field, true, () => settleInPage(times));
  return true;
});

/** Whether a field's text is that of a suggestion under it, which is no link. @param {Element} field */
function isSuggested(field) {
  if (!changedSinceEdit?.size || !showsSuggestions(field)) return false;
  const items = listsOf(field).flatMap((list) => [...list.querySelectorAll(LIST_ITEMS)]);
  return items.some((item) => textOf(item) === heldText(field) && !item.querySelector("a[href], button"));
}

/** @param {number} ref @param {HTMLElement} field @param {boolean} keepFocus @param {() => Promise<void>} answer */
async function commit(ref, field, keepFocus, answer) {
  const leaves = lastingFields.has(field) && !showsSuggestions(field);
  const caret = kindOf(field) === "rich" ? getSelection()?.getRangeAt(0).cloneRange() : undefined;
  if (leaves) field.blur();
  else if (!caret) sendChangeOnly(field);
  await answer();
  const now = /** @type {HTMLElement | undefined} */ (fieldNow(ref));
  if (!keepFocus || !now?.isConnected || holds(now, focusedElement()) || (!leaves && now === field)) return;
  const layers = modalLayers();
  if (layers.length && !layers.some((layer) => holds(layer, now))) return;
  if (leaves) lastingFields.add(now);
  now.focus({ preventScroll: true });
  if (caret && now === field) getSelection()?.setBaseAndExtent(caret.startContainer, caret.startOffset, caret.endContainer, caret.endOffset);
  else if (now !== field && holds(now, focusedElement())) getSelection()?.modify("move", "forward", "documentboundary");
  await answer();
}

/** The browser sends its one change event, and the page does not hear that the focus went and came back. @param {HTMLElement} field */
function sendChangeOnly(field) {
  const stop = listenDuringAction(FOCUS_EVENTS, (/** @type {Event} */ event) => {
    if (event.composedPath().includes(field) || holds(/** @type {Element} */ (event.target), field)) event.stopImmediatePropagation();
  });
  field.blur();
  if (focusedElement() === document.body) field.focus({ preventScroll: true });
  stop();
}

/** Whether the text has brought up something to pick from, which leaving the field would close. @param {Element} field */
function showsSuggestions(field) {
  const typed = heldText(field);
  return [...changedSinceEdit ?? []].some((each) => {
    if (!each.isConnected || holds(each, field) || holds(field, each) || !isVisible(each)) return false;
    const popup = floatingBox(each, field);
    if (popup ? isForScreenReaders(styleOf(popup)) : !isNear(each, field)) return false;
    // A picker of days or times has none, and may drop the text unless it is applied.
    if (calendarGrids(popup ?? each).length || (/^\p{Nd}+:\p{Nd}/u.test(typed) && (popup ?? each).querySelector("button"))) return false;
    return each.matches(LIST_ITEMS) || each.querySelector(LIST_ITEMS) || (popup && textsWithin(popup).length > 1) ||
      (typed.length > 1 && /\p{L}/u.test(typed) && includesText(each.textContent ?? "", typed));
  });
}

/** @param {Element} element @param {Element} field */
function isNear(element, field) {
  const [one, other] = [element.getBoundingClientRect(), field.getBoundingClientRect()];
  return Math.max(one.top - other.bottom, other.top - one.bottom) < NEAR;
}

/** @param {go.waits.PageTimes} times */
async function settleInPage(times) {
  noticeChanges();
  for (let slice = 0; slice < MOST_SLICES; slice++) {
    if (!(await settle({ times, resume: slice > 0, offline: true })).busy) return;
  }
}
