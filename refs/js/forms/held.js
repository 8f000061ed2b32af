// Follows the fields of the action under way through whatever the page does to their nodes.

import { whenActionEnds } from "../act/action.js";
import { OpError } from "../base/errors.js";
import { replacementOf } from "../locate/stale-refs.js";
import { kindOf } from "../model/fields.js";
import { ListBefore } from "../model/list-before.js";
import { entriesByRef, rebaseRow } from "../model/refs.js";
import { heldText } from "./value.js";

/** @type {Map<number, {field: Element, value: string, list: ListBefore}>} */
const heldFields = new Map();

/** @param {number} ref @param {Element} field */
export function holdField(ref, field) {
  if (heldFields.has(ref)) return;
  heldFields.set(ref, { field, value: heldText(field), list: new ListBefore(field) });
  whenActionEnds(() => heldFields.delete(ref));
}

/**
 * A field after input: itself, what a re-render has put in its place, or the removed node.
 * Nothing but a checkbox is followed to another row's node, where a second try would write into the wrong row.
 * @param {number} ref
 */
export function fieldNow(ref) {
  const [entry, held] = [entriesByRef.get(ref), heldFields.get(ref)];
  const field = held?.field ?? entry?.element.deref();
  if (!entry || !field) return field;
  if (!field.isConnected) {
    const heir = replacementOf(entry);
    if (heir && !held?.list.isAnothers(heir)) return heir;
    return (entry.identity.row ? null : document.getElementById(field.getAttribute("id") ?? "")) ?? field;
  }
  if (!held?.list.hasShifted()) return field;
  if (kindOf(field) === "toggle") return held.list.successorOf(field);
  throw new OpError("stale_ref", `e${ref} got the input, and then the page moved its row, so it could not be read back`, { lasting: true });
}

/** A row whose field has taken a new value is still that row, whatever its total or its status now says. @param {number} ref */
export function keepRefsOfEditedRow(ref) {
  const held = heldFields.get(ref);
  if (held?.list.box && held.field.isConnected && heldText(held.field) !== held.value && !held.list.hasShifted()) rebaseRow(held.list.box);
}
