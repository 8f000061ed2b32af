// XPath, through shadow roots.

import { OpError } from "../base/errors.js";
import { allRoots } from "../dom/queries.js";

/** @param {string} path @param {Node} scope */
export function byXPath(path, scope) {
  try {
    const relative = scope !== document && path.startsWith("/") ? `.${path}` : path;
    // XPath knows no shadow roots, so each one's children are searched as if they were documents.
    const inShadows = scope === document && path.startsWith("//") ? allRoots().slice(1).flatMap((root) => [...root.children]) : [];
    const searches = [{ from: scope, expression: relative }, ...inShadows.map((from) => ({ from, expression: `descendant-or-self::${path.slice(2)}` }))];
    return searches.flatMap(({ from, expression }) => {
      const result = document.evaluate(expression, from, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      const nodes = Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i));
      return nodes.flatMap((node) => (node instanceof Element ? node : (node?.parentElement ?? [])));
    });
  } catch {
    throw new OpError("bad_target", `${JSON.stringify(path)} is not an XPath that selects elements`, { lasting: true });
  }
}
