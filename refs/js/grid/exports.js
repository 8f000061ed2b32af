// What the read bundle uses of this one. No bundle may import another, so it asks for these by an op.

import { defineOp } from "../base/ops.js";
import { hasOpenEditor } from "./editing.js";
import { modelOf } from "./model.js";
import { fromHandle } from "./scrollers.js";
import { cellText, isMargin, rowTexts } from "./text.js";
import { isCollapsed } from "./tree-rows.js";
import { isPartial, listWindow, tableWindow, virtualListAround } from "./window.js";

const shared = { modelOf, cellText, rowTexts, isMargin, isCollapsed, tableWindow, listWindow, isPartial, virtualListAround, fromHandle, hasOpenEditor };

/** @typedef {typeof shared} GridExports */

defineOp("grid.exports", () => shared);
