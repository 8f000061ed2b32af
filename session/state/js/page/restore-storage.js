/**
 * Writes saved items over this origin's, and leaves the others.
 */
(function restoreStorage(/** @type {string} */ json) {
  /** @type {SavedStorage} */
  const saved = JSON.parse(json);
  for (const { name, value } of saved.localStorage ?? []) localStorage.setItem(name, value);
  for (const { name, value } of saved.sessionStorage ?? []) sessionStorage.setItem(name, value);
});
