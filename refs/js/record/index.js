// The bundle that describes elements for the action log, and finds them again for a playbook.

import "../core.js";
import "./mark.js";
