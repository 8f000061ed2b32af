// The bundle that lists the tools that a document offers through WebMCP.

import "../core.js";
import { defineOp } from "../base/ops.js";
import { frameIdOf } from "../dom/inspection.js";
import { queryAll } from "../dom/queries.js";
import { frameOwners, survey } from "../dom/survey.js";

/** @typedef {{name: string, description: string, inputSchema?: string | object, annotations?: Record<string, boolean>, window: Window}} OfferedTool */

// The protocol tells only of the tools of a process's top frame, unless it was listening when they were registered.
defineOp("tools.list", async () => {
  survey();
  const frames = [...frameOwners].map(frameIdOf).filter(Boolean);
  const context = Reflect.get(Document.prototype, "modelContext", document);
  /** @type {OfferedTool[]} */
  const offered = await context?.getTools?.().catch(() => []) ?? []; // A frame may be forbidden any.
  const forms = queryAll("form[toolname]");
  const tools = offered.filter((tool) => tool.window === window).map(({ name, description, inputSchema = {}, annotations }) => {
    const form = forms.find((each) => each.getAttribute("toolname") === name);
    return {
      name, description, schema: typeof inputSchema === "string" ? inputSchema : JSON.stringify(inputSchema),
      readOnly: Boolean(annotations?.readOnlyHint), onlyFills: Boolean(form && !form.hasAttribute("toolautosubmit")),
    };
  });
  return { supported: Boolean(context?.getTools), secure: isSecureContext, url: location.href, tools, frames };
});
