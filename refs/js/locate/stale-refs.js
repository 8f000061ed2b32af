// Says what became of a ref that no longer holds.

import { OpError } from "../base/errors.js";
import { describe } from "../dom/describe.js";
import { allOfTag, queryAll } from "../dom/queries.js";
import { CONTROL_SELECTOR, informalRoles, roleOf } from "../dom/roles.js";
import { isShown } from "../dom/surface.js";
import { identityOf, isSameRow } from "../model/identity.js";
import { entriesByElement, handOver, needsNewRef } from "../model/refs.js";
import { isAnotherSubject, subjectOf } from "../model/subject.js";
import { heldInRow } from "../model/unmarked-rows.js";
/** @import { Entry } from "../model/refs.js" */

/** The heir of a ref whose element is no longer what it was. Without one, it says what became of the element. @param {Entry} entry */
export function heirOrFailure(entry) {
  const { ref } = entry;
  const element = entry.element.deref();
  const { role, name, row, subject } = entry.identity;
  const owner = row?.key ?? (element?.isConnected && isAnotherSubject(subject, subjectOf(element)) ? subject?.title ?? subject?.chunks?.[0] : undefined);
  const was = `e${ref} ${role} ${JSON.stringify(name)}${owner ? ` of ${JSON.stringify(owner)}` : ""}`;
  const heir = replacementOf(entry);
  if (heir && handOver(entry, heir)) return heir;
  // With nothing in its place, a node that was reused is worth naming: it may only have been reworded.
  const offers = heir ? [heir] : element?.isConnected ? [element] : [];
  const fate = heir ? "was replaced by" : element?.isConnected ? "has become something else:" : "has left the page";
  throw new OpError("stale_ref", `${was} ${fate}`, { offers, lasting: true });
}

/** The one control that now is what a stale ref was. @param {Entry} entry */
export function replacementOf({ ref, identity: was, build }) {
  const candidates = build
    ? allOfTag(build.tag).filter((each) => each.getAttribute("class") === build.classes)
    : queryAll(CONTROL_SELECTOR).filter((each) => roleOf(each) === was.role);
  const heirs = candidates.filter((element) => {
    // What had a ref of its own before this one was given has not taken its place.
    if ((entriesByElement.get(element)?.ref ?? ref) < ref && !needsNewRef(element)) return false;
    const control = describe(element);
    if (control.name !== was.name || !isShown(element)) return false;
    const now = identityOf(element, control);
    return now.href === was.href && Boolean(now.row) === Boolean(was.row) && isSameRow(was.row, now.row) && !isAnotherSubject(was.subject, now.subject);
  });
  const [heir, rival] = heirs.length > 1 ? heirs.filter((element) => heldInRow(element)?.join() === was.held?.join()) : heirs;
  if (build && heir && !rival) informalRoles.set(heir, was.role);
  return rival ? undefined : heir;
}
