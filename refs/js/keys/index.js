// The bundle for verbs that press keys. That of the forms has it too.

import "../core.js";
import "../act/keys.js";
