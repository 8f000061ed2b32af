// Runs in the page's own world, twice. The first run starts to watch whether a drop's files are looked at, and the
// second stops and tells. Many pages accept every drop only to ignore it.
() => {
  const key = Symbol.for("tabwire.drop");
  const page = /** @type {any} */ (globalThis);
  if (page[key]) return page[key]();
  const prototype = DataTransfer.prototype;
  const { files, items } = Object.getOwnPropertyDescriptors(prototype);
  let looked = false;
  for (const [name, original] of Object.entries({ files, items })) {
    Object.defineProperty(prototype, name, {
      get() {
        looked ||= page.event?.type === "drop";
        return Reflect.apply(/** @type {Function} */ (original.get), this, []);
      },
    });
  }
  page[key] = () => {
    Object.defineProperties(prototype, { files, items });
    delete page[key];
    return looked;
  };
  return null;
}
