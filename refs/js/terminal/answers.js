// Waits for a terminal's answer to a key, which comes over a socket and changes nothing in the DOM.

import { currentAction } from "../act/action.js";
import { defineOp } from "../base/ops.js";
import { LIBRARY } from "../dom/adapters.js";
import { surfaceOf } from "../dom/surface.js";
import { elementOf } from "../model/refs.js";
import { screenIfTapped, screenOf, terminalTimes } from "./screen.js";
/** @import { Screen } from "./screen.js" */

/** The last key that an action gave a terminal. @type {{terminal: WeakRef<Element>, at: number, isEnter: boolean, shown: string, changedAt?: number} | undefined} */
let awaited;
/** The terminals that have had text since their last Enter. @type {WeakSet<Element>} */
const unsent = new WeakSet();
/** The line of each terminal's last command. @type {WeakMap<Element, number>} */
export const commandLines = new WeakMap();

addEventListener("keydown", (event) => {
  const [target] = event.composedPath();
  const terminal = target instanceof Element && target.closest(LIBRARY.terminal);
  if (!terminal || !event.isTrusted) return;
  const isEnter = event.key === "Enter";
  // A person's own typing does not pay for a reading of the whole buffer.
  const screen = isEnter || currentAction() ? screenIfTapped(terminal) : undefined;
  if (isEnter && screen?.cursor !== undefined) commandLines.set(terminal, screen.cursor);
  if (isEnter || (event.ctrlKey && /^[cu]$/i.test(event.key))) unsent.delete(terminal);
  else if (!event.ctrlKey && !event.metaKey && (event.key.length < 3 || event.key === "ArrowUp")) unsent.add(terminal);
  if (currentAction()) awaited = { terminal: new WeakRef(terminal), at: performance.now(), isEnter, shown: endOf(screen) };
}, true);

/** @param {Screen | undefined} screen */
function endOf(screen) {
  return screen ? JSON.stringify({ ...screen, lines: screen.lines.slice(screen.top) }) : "";
}

/** Whether no prompt has come back, or the output has not come to rest. @param {Screen} screen */
export function isRunning(screen) {
  const stillWrites = awaited?.isEnter && awaited.changedAt && performance.now() - awaited.changedAt < terminalTimes.output;
  return Boolean(stillWrites || (screen.beforeCursor === "" && !screen.lines[screen.cursor ?? 0]));
}

export function isAnswering() {
  const terminal = awaited?.terminal.deref();
  const screen = terminal && screenIfTapped(terminal);
  const now = performance.now();
  if (!awaited || !screen || now - awaited.at > terminalTimes.command) return false;
  const shown = endOf(screen);
  if (shown !== awaited.shown) Object.assign(awaited, { shown, changedAt: now });
  if (!awaited.changedAt) return now - awaited.at < terminalTimes.firstAnswer;
  return awaited.isEnter ? isRunning(screen) : now - awaited.changedAt < terminalTimes.echo;
}

defineOp("terminal.line", ({ ref }) => {
  const terminal = surfaceOf(elementOf(ref));
  const screen = screenOf(terminal);
  return { readable: Boolean(screen), typed: screen?.beforeCursor ?? screen?.lines.join(""), hasUnsent: unsent.has(terminal) };
});
