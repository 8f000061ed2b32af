// The bundle that knows tables and data grids: their model, their view, their cells, and how they scroll.

import "../core.js";
import "./cells.js";
import "./editing.js";
import "./exports.js";
import "./lines.js";
