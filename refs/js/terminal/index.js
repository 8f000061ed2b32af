// The bundle for xterm.js terminals, whose text is mostly drawn as pixels.

import "../core.js";
import { extensions } from "../base/ops.js";
import { isAnswering } from "./answers.js";
import { screenOf } from "./screen.js";
import { walkTerminal } from "./walk.js";

extensions.terminal = { walk: walkTerminal, isAnswering, hasOnlyPixels: (terminal) => !screenOf(terminal) };
