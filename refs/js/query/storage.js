// The document's localStorage and sessionStorage, which this world shares with the page.

import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";

defineOp("query.storage", ({ scope, verb, key, value }) => {
  try {
    const store = scope === "local" ? localStorage : sessionStorage;
    const everything = verb === "list" || verb === "clear";
    const keys = everything ? Array.from({ length: store.length }, (_, at) => store.key(at) ?? "") : [key];
    const found = keys.filter((each) => store.getItem(each) !== null).sort();
    const reads = verb === "list" || verb === "get";
    const items = found.map((each) => ({ key: each, value: reads ? store.getItem(each) : "" }));
    if (verb === "set") store.setItem(key, value);
    if (verb === "delete") store.removeItem(key);
    if (verb === "clear") store.clear();
    return { origin: location.origin, items };
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    throw full
      ? new OpError("storage_full", "the site's storage has no room for the value", { lasting: true, hint: "tabwire storage list" })
      : new OpError("no_site", "the page is on no site, or may not use storage", { lasting: true, hint: "tabwire goto URL" });
  }
});
