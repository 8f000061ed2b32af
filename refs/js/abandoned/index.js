// The bundle that tells whether anyone has touched a page since a run left it half done.

import "../core.js";
import { personHasTouched } from "../act/person.js";
import { defineOp } from "../base/ops.js";

/** The run that left this document, until the next input. */
let leftBy = "";

for (const type of ["pointerdown", "keydown", "input", "paste", "drop"]) addEventListener(type, () => (leftBy = ""), { capture: true, passive: true });

// What a person did while the run was under way is not the run's to give up.
defineOp("abandoned.mark", ({ run }) => void (leftBy = personHasTouched() ? "" : run));

defineOp("abandoned.isMarked", ({ run }) => leftBy === run);
