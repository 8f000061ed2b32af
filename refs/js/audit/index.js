// The bundle that looks for what is wrong with a page.

import "../core.js";
import "./check.js";
import "./vitals.js";
