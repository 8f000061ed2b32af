// For the ops that read a page without a view, which would have had it inspected.

import { Need } from "../base/errors.js";
import { listenersAreCurrent, uninspectedHosts } from "./inspection.js";
import { survey } from "./survey.js";

/** Has Go look into the elements that may hide a closed shadow root. Ordinary pages have none. */
export function revealClosedRoots() {
  survey();
  // An element that is not defined has a root only if the markup gave it one, and is never marked as inspected.
  if (uninspectedHosts().some((host) => host.matches(":defined") || (!listenersAreCurrent() && !host.firstElementChild))) throw new Need({ inspection: true });
}
