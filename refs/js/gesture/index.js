// The bundle for drags, hovers, scrolls and raw mouse events.

import "../core.js";
import "./click.js";
import "./drag.js";
import "./hover.js";
import "./mouse.js";
import "./scroll.js";
