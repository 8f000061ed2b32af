// The bundle that gets a page ready for a screenshot or a PDF.

import "../core.js";
import "./annotate.js";
import "./changes.js";
import "./frames.js";
import "./mask.js";
import "./stage.js";
