// The bundle that describes elements for the action log, and for a playbook to know them again.

import "../core.js";
import "./mark.js";
