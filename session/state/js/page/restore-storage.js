/**
 * Writes saved items over this origin's, and leaves the others.
 * @param {SavedStorage} saved
 */
(function restoreStorage(saved) {
  for (const { name, value } of saved.localStorage ?? []) localStorage.setItem(name, value);
  for (const { name, value } of saved.sessionStorage ?? []) sessionStorage.setItem(name, value);
});
