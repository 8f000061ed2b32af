// The bundle for a page so large that a bounded view does not walk all of it.

import "../core.js";
import { extensions } from "../base/ops.js";
import { completeLastView } from "./complete.js";
import { ShortCut } from "./short-cut.js";

extensions.vast = { ShortCut, completeLastView };
