/* exported note */

/**
 * Tells the test what really happened in the page. It blocks, so the note has arrived before the page goes on.
 * @param {unknown} text
 */
function note(text) {
  const url = new URL("/_/note", document.baseURI);
  try {
    const request = new XMLHttpRequest();
    request.open("POST", url, false);
    request.send(String(text));
  } catch {
    // A page that is being left may not block.
    navigator.sendBeacon(url, String(text));
  }
}
