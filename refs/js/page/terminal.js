/**
 * Runs in the page's own world, on an xterm.js terminal's element. The terminal's object is in no global, but the
 * closures of that element's listeners hold it. From then on it answers the isolated world through an event.
 * @this {Element} @param {{object: object}[][]} closures the scopes of each listener, innermost first
 */
(function (...closures) {
  /** @param {any} value */
  const isOwner = (value) => {
    try {
      return value.element === this && typeof value.buffer.lines.get === "function";
    } catch {
      return false;
    }
  };
  const owner = closures.flatMap((scopes) => Array.from(scopes).slice(0, -1).slice(0, 2)).flatMap(({ object }) => Object.values(object)).find(isOwner);
  if (!owner) return;
  this.addEventListener("tabwire:terminal", (event) => {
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
    this.dispatchEvent(new CustomEvent("tabwire:screen", { detail: JSON.stringify(screen) }));
  });
})
