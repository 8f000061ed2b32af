// The frames in this document.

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
