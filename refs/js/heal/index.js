// The bundle that lists what a recorded element could have become, once its selector has failed.

import "../core.js";
import "./candidates.js";
