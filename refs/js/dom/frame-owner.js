// Finds the element of a frame that Go knows by its id.

import { OpError } from "../base/errors.js";
import { frameIdOf } from "./inspection.js";
import { frameOwners, survey } from "./survey.js";

/** @param {string} frameId */
export function ownerOf(frameId) {
  survey();
  const owner = [...frameOwners].find((each) => frameIdOf(each) === frameId);
  if (!owner) throw new OpError("detached", "the frame has left the page");
  return owner;
}
