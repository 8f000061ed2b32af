// The frames in this document.

import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { frameIdOf } from "./inspection.js";
import { isVisible } from "./presence.js";
import { frameOwners, survey } from "./survey.js";
import { inDocumentOrder } from "./tree.js";

export function visibleFrames() {
  survey();
  return inDocumentOrder([...frameOwners].filter((owner) => owner.contentWindow && isVisible(owner)));
}

export function visibleFrameIds() {
  return visibleFrames().map(frameIdOf);
}

defineOp("core.frames", visibleFrameIds);

export function pageFacts() {
  return { url: location.href, title: document.title };
}

defineOp("core.facts", pageFacts);

/** @param {string} frameId */
export function ownerOf(frameId) {
  survey();
  const owner = [...frameOwners].find((each) => frameIdOf(each) === frameId);
  if (!owner) throw new OpError("detached", "the frame has left the page");
  return owner;
}
