/**
 * Reads this origin's localStorage and this tab's sessionStorage.
 * @returns {string} the JSON of a SavedStorage
 */
(function dumpStorage() {
  /** @param {Storage} storage */
  const itemsOf = (storage) =>
    // By index, since an item called "length" or "key" is not a property.
    Array.from({ length: storage.length }, (_, index) => {
      const name = storage.key(index) ?? "";
      return { name, value: storage.getItem(name) ?? "" };
    });
  return JSON.stringify({ localStorage: itemsOf(localStorage), sessionStorage: itemsOf(sessionStorage) });
});
