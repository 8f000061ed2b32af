// Finds the field that the page has drawn in another's place, in the same document or in the next.

import { defineOp } from "../base/ops.js";
import { tiedLabels } from "../dom/labels.js";
import { contentName, nameOf } from "../dom/names.js";
import { allOfTag } from "../dom/queries.js";
import { roleOf } from "../dom/roles.js";
import { isSecret, secretFields } from "../dom/secrets.js";
import { isShown } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { drawnParent } from "../dom/tree.js";
import { replacementOf } from "../locate/stale-refs.js";
import { kindOf } from "../model/fields.js";
import { rowIdentityOf } from "../model/identity.js";
import { entriesByRef, withRef } from "../model/refs.js";
/** @import { Entry } from "../model/refs.js" */

/** Each field as it was before its input, among the elements of its tag.
 * @type {WeakMap<Entry, {traits: go.forms.Traits, peers: WeakSet<Element>, index: number, count: number}>} */
const earlier = new WeakMap();

/** What a field is known by, whatever it holds. @param {Element} field @returns {go.forms.Traits} */
export function traitsOf(field) {
  const kind = kindOf(field);
  const key = [field.getAttribute("name"), /^(toggle|radio)$/.test(kind) ? field.getAttribute("value") : ""];
  return {
    tag: field.localName,
    kind,
    names: [nameOf(field, roleOf(field)), tiedLabels(field).map((label) => contentName(label, { subject: field })).join(" ").trim()],
    keys: [field.getAttribute("id") ?? "", key.filter(Boolean).join("=")],
    row: rowIdentityOf(field).row?.key ?? "",
    secret: isSecret(field),
  };
}

/** @param {number} ref @param {Element} field */
export function rememberField(ref, field) {
  const entry = entriesByRef.get(ref);
  const peers = allOfTag(field.localName);
  if (entry) earlier.set(entry, { traits: traitsOf(field), peers: new WeakSet(peers), index: peers.indexOf(field), count: peers.length });
}

/** The new fields that may be the one that has left. @param {Entry} entry */
export function successorsOf(entry) {
  const was = earlier.get(entry);
  if (!was) return [];
  const peers = allOfTag(was.traits.tag);
  const inPlace = peers.length === was.count ? peers[was.index] : undefined;
  const found = likeliest(was.traits, peers.filter((each) => !was.peers.has(each)), inPlace);
  // Another tag may draw the same field, as a textarea does for an input that has grown.
  const heir = found.length ? undefined : replacementOf(entry);
  const successors = heir && !was.peers.has(heir) ? [heir] : found;
  if (was.traits.secret) for (const each of successors) secretFields.add(each);
  return successors;
}

/** @param {go.forms.Traits} traits @param {Element[]} candidates @param {Element} [inPlace] the one that stands where the field stood */
function likeliest(traits, candidates, inPlace) {
  const marks = [...traits.names, ...traits.keys];
  /** @param {Element} candidate */
  const likeness = (candidate) => {
    if (kindOf(candidate) !== traits.kind || !isShown(candidate)) return 0;
    const row = traits.row ? rowIdentityOf(candidate).row : undefined;
    if (row && !row.chunks.some((chunk) => chunk === traits.row)) return 0;
    const { names, keys } = traitsOf(candidate);
    const shared = [...names, ...keys].filter((mark, i) => mark && mark === marks[i]).length;
    // A list that is down to one row has no rows, and then a shared name says nothing.
    if (traits.row && !row) return shared && textOf(drawnParent(candidate) ?? candidate).includes(traits.row) ? shared : 0;
    return shared + (candidate === inPlace && (row || shared || !names.concat(traits.names).join("")) ? 0.5 : 0);
  };
  const scores = candidates.map(likeness);
  const best = scores.reduce((one, other) => Math.max(one, other), 0);
  return best ? candidates.filter((_, i) => scores[i] === best) : [];
}

// The one field of a new document that is what a field of the last one was.
defineOp("forms.successor", (traits) => {
  const [found, rival] = likeliest(traits, allOfTag(traits.tag));
  if (!found || rival) return null;
  if (traits.secret) secretFields.add(found);
  return withRef(found);
});
