// The bundle that answers questions about an element or the page.

import "../core.js";
import "./attributes.js";
import "./phrases.js";
import "./stamps.js";
import "./state.js";
import "./storage.js";
