// The bundle for taps and drags by touch.

import "../core.js";
import "./guard.js";
