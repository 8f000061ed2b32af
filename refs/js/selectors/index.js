// The bundle that writes a selector for an element that neither its test id nor its name singles out.

import "../core.js";
import "./write.js";
