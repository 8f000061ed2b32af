// Whether a page shows any sign that more is on its way.

import { askPageTimers } from "../act/turns.js";
import { defineOp, extension } from "../base/ops.js";

defineOp("forms.isAtRest", ({ within }) =>
  document.readyState === "complete" &&
  // Of a page that loaded unwatched, nobody knows which timeouts it set.
  (askPageTimers("sawLoad") || performance.now() > within) &&
  !askPageTimers(within) && !extension("progress").showsProgress());
