/** Reaches the script in this world, or returns null if it is not installed yet. @param {unknown[]} args */
(...args) => {
  const dispatch = /** @type {any} */ (globalThis)[Symbol.for("tabwire")];
  return dispatch ? dispatch(...args) : null;
}
