// The bundle that reports what a person does in a document. It runs in a world of its own, from the document's start.

import "../core.js";
import "./start.js";
