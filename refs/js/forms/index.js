// The bundle that operates form fields.

import "../core.js";
import "../act/keys.js";
import "./calendar.js";
import "./editors.js";
import "./enter.js";
import "./fields.js";
import "./fill.js";
import "./options.js";
import "./submit.js";
