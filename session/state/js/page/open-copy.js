/**
 * Opens a blank tab, which starts with a copy of all this tab's sessionStorage.
 * @returns {string} whether it opened, as JSON
 */
(function openCopy() {
  return JSON.stringify(window.open() !== null);
});
