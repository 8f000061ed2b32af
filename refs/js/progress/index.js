// The bundle for a page that has a timeout waiting, which may bring the content that it promises.

import "../core.js";
import { extensions } from "../base/ops.js";
import { showsProgress } from "../model/progress.js";

extensions.progress = { showsProgress };
