// The bundle that reads a page's text and rows, and finds its overlays and its next page.

import "../core.js";
import "./next-page.js";
import "./overlays.js";
import "./prose.js";
import "./rows.js";
