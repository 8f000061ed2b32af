/**
 * Turns a script's result into plain data. A promise is awaited and a function is called, since other tools take
 * scripts in that form. It leans on few built-ins, because pages replace them.
 */
(/** @this {unknown} */ async function () {
  const DEPTH_LIMIT = 100;
  /** @type {unknown[]} */
  const ancestors = [];
  /** @param {any} value @returns {unknown} */
  const plain = (value) => {
    if (typeof value === "bigint" || typeof value === "symbol" || (typeof value === "number" && !isFinite(value))) return value.toString();
    if (typeof value === "function") return undefined;
    if (value === null || typeof value !== "object") return value;
    if (value instanceof Element) return value.outerHTML.slice(0, value.outerHTML.indexOf(">") + 1).replace(/ value="[^"]*"/, "");
    if (value instanceof Node) return value.nodeValue ?? value.nodeName;
    if (value instanceof Window) return "[Window]";
    if (value instanceof Error || value instanceof RegExp) return `${value}`;
    if (ancestors.includes(value)) return "[circular]";
    if (ancestors.length >= DEPTH_LIMIT) throw new Error(`the result nests over ${DEPTH_LIMIT} deep, which is the limit`);
    ancestors.push(value);
    const copy = value[Symbol.iterator] ? list(value) : typeof value.toJSON === "function" ? plain(value.toJSON()) : record(value);
    ancestors.pop();
    return copy;
  };
  /** @param {Iterable<unknown>} items */
  const list = (items) => {
    const copy = [];
    for (const item of items) copy[copy.length] = plain(item) ?? null;
    return copy;
  };
  /** @param {Record<string, unknown>} object */
  const record = (object) => {
    /** @type {Record<string, unknown>} */
    const copy = {};
    for (const key in object) copy[key] = plain(object[key]);
    return copy;
  };
  return plain(await (typeof this === "function" ? this() : this));
})
