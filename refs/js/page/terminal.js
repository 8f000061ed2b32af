/**
 * Runs in the page's own world. An xterm.js terminal's object is in no global. Up to
 * xterm.js 6.0 the closures of its element's listeners hold it, and an app such as VS Code hangs it on a box around.
 * Once found, it answers the isolated world through an event.
 * @param {Element} element @param {{object: object}[][]} closures the scopes of each listener, innermost first
 */
(element, ...closures) => {
  /** @param {any} value anything, another origin's window too */
  const asOwner = (value) => {
    try {
      return [value, value._core].find((each) => each?.element === element && each.buffer?.lines);
    } catch {
      return undefined;
    }
  };
  const holders = closures.flatMap((scopes) => Array.from(scopes).slice(0, -1).slice(0, 2)).map(({ object }) => object);
  for (let box = /** @type {Element | null} */ (element); box; box = box.parentElement) holders.push(box);
  const owner = holders.flatMap((holder) => Object.values(holder)).map(asOwner).find(Boolean);
  if (!owner) return;
  element.addEventListener("tabwire:terminal", (event) => {
    event.stopImmediatePropagation();
    const { lines: rows, ybase, x, y } = owner.buffer;
    const screen = { lines: /** @type {string[]} */ ([]), top: 0, cursor: 0, beforeCursor: "" };
    for (let i = 0; i < rows.length; i++) {
      const row = rows.get(i);
      const start = (row.isWrapped && screen.lines.pop()) || "";
      if (i === ybase) screen.top = screen.lines.length;
      if (i === ybase + y) Object.assign(screen, { cursor: screen.lines.length, beforeCursor: start + row.translateToString(false, 0, x) });
      screen.lines.push(start + row.translateToString(true));
    }
    screen.lines = screen.lines.map((line) => line.trimEnd());
    element.dispatchEvent(new CustomEvent("tabwire:screen", { detail: JSON.stringify(screen) }));
  });
}
