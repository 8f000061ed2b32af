// Checks a ref that a user gave, and says what became of one that no longer holds.

import { OpError } from "../base/errors.js";
import { describe } from "../dom/describe.js";
import { isRendered } from "../dom/presence.js";
import { allOfTag, queryAll } from "../dom/queries.js";
import { CONTROL_SELECTOR, informalRoles, roleOf } from "../dom/roles.js";
import { isShown, surfaceOf } from "../dom/surface.js";
import { identityOf, isSameRow } from "./identity.js";
import { entriesByElement, entriesByRef, isStill } from "./refs.js";
import { heldInRow } from "./unmarked-rows.js";
/** @import { Entry } from "./refs.js" */

/** The element of a ref that a user gave, or null if the ref is not of this document. @param {number} ref */
export function resolveRef(ref) {
  const entry = entriesByRef.get(ref);
  if (!entry) return null;
  const element = entry.element.deref();
  const attached = element?.isConnected && entriesByElement.get(element) === entry;
  // Hidden, an element has neither name nor row to compare; no action is taken on it until it shows again.
  if (attached && (!isRendered(surfaceOf(element)) || isStill(entry, element, identityOf(element)))) return element;
  const { role, name, row } = entry.identity;
  const was = `e${ref} ${role} ${JSON.stringify(name)}${row ? ` of ${JSON.stringify(row.key)}` : ""}`;
  const heir = replacementOf(entry);
  // With nothing in its place, a node that was reused is worth naming: it may only have been reworded.
  const offers = heir ? [heir] : element?.isConnected ? [element] : [];
  const fate = heir ? "was replaced by" : element?.isConnected ? "has become something else:" : "has left the page";
  throw new OpError("stale_ref", `${was} ${fate}`, { offers, lasting: true });
}

/** The one control that now is what a stale ref was. @param {Entry} entry */
export function replacementOf({ identity: was, build }) {
  const candidates = build
    ? allOfTag(build.tag).filter((each) => each.getAttribute("class") === build.classes)
    : queryAll(CONTROL_SELECTOR).filter((each) => roleOf(each) === was.role);
  const heirs = candidates.filter((element) => {
    const control = describe(element);
    if (control.name !== was.name || !isShown(element)) return false;
    const now = identityOf(element, control);
    return now.href === was.href && Boolean(now.row) === Boolean(was.row) && isSameRow(was.row, now.row);
  });
  const [heir, rival] = heirs.length > 1 ? heirs.filter((element) => heldInRow(element)?.join() === was.held?.join()) : heirs;
  if (build && heir && !rival) informalRoles.set(heir, was.role);
  return rival ? undefined : heir;
}
