// A logged object as it is now, on one bounded line. Getters are not run: they could change the page.
/** @param {unknown} logged */
(logged) => {
  const DEPTH = 3;
  const WIDTH = 20;
  /** @param {any} value @param {number} depth @returns {string} */
  function show(value, depth) {
    if (typeof value === "string") return JSON.stringify(value.slice(0, 500));
    if (typeof value === "function") return "function";
    if (typeof value !== "object" || value === null || [Error, Date, RegExp, URL].some((type) => value instanceof type)) return String(value);
    if (value instanceof Node) return `<${value.nodeName.toLowerCase()}>`;
    if (depth === DEPTH) return "…";
    const isList = Array.isArray(value) || value instanceof Set || value instanceof Map;
    const source = isList ? Array.from(/** @type {Iterable<unknown>} */ (value)) : value;
    const keys = Object.keys(source);
    const parts = keys.slice(0, WIDTH).map((key) => {
      const property = Object.getOwnPropertyDescriptor(source, key);
      return (isList ? "" : `${key}: `) + (property?.get ? "getter" : show(property?.value, depth + 1));
    });
    if (keys.length > WIDTH) parts.push(`and ${keys.length - WIDTH} more`);
    if (isList) return `[${parts.join(", ")}]`;
    return keys.length ? `{${parts.join(", ")}}` : `${value[Symbol.toStringTag] ?? ""}{}`;
  }
  return show(logged, 0);
}
