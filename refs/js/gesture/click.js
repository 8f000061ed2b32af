// The explicit way past a cover: a click made by script, which the page can tell from a real one.

import { markActedOn } from "../act/action.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { isDisabled } from "../dom/roles.js";
import { elementOf } from "../model/refs.js";

defineOp("gesture.clickByScript", ({ ref }) => {
  const element = elementOf(ref);
  if (isDisabled(element)) throw new OpError("disabled", "is disabled", { element });
  markActedOn(element);
  element.dispatchEvent(new PointerEvent("click", { bubbles: true, cancelable: true, composed: true, view: window }));
});
