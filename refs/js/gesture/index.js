// The bundle for drags, scrolls and raw mouse events.

import "../core.js";
import "./drag.js";
import "./mouse.js";
import "./scroll.js";
