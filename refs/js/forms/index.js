// The bundle that operates form fields.

import "../core.js";
import "../act/keys.js";
import "./calendar.js";
import "./captions.js";
import "./commit.js";
import "./complete.js";
import "./editors.js";
import "./enter.js";
import "./fields.js";
import "./fill.js";
import "./lines.js";
import "./locale.js";
import "./options.js";
import "./passages.js";
import "./read.js";
import "./submit.js";
import "./successors.js";
import "./tags.js";
