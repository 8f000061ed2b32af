// For the ops that read a page without a view, which would have had it inspected.

import { Need } from "../base/errors.js";
import { requireListeners, uninspectedHosts } from "./inspection.js";
import { survey } from "./survey.js";

/** Has Go look into the elements that may hide a closed shadow root. Ordinary pages have none. */
export function revealClosedRoots() {
  survey();
  const hosts = uninspectedHosts();
  // An element that is not defined has a root only if the markup gave it one, and is never marked as inspected.
  if (hosts.some((host) => !host.matches(":defined") && !host.firstElementChild)) requireListeners();
  if (hosts.some((host) => host.matches(":defined"))) throw new Need({ hosts: true });
}
