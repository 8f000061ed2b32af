// Listens to a person's input, before any of the page's own listeners can stop it.

import { defineOp } from "../base/ops.js";
import { chosenFiles, endEdit, onInput, readEdit } from "./entering.js";
import { beginGesture, channel, targetOf } from "./gestures.js";
import { lookSoon, noteShownControls } from "./hovering.js";
import { onBeforeInput, onKeyDown } from "./keys.js";
import { meantBy, onClick, onDoubleClick, onDragStart, onDrop, onPointerCancel, onPointerDown, onRelease } from "./pointer.js";

const listening = new AbortController();

/** @param {EventTarget} target @param {string} type @param {(event: any) => unknown} handle */
function listen(target, type, handle) {
  target.addEventListener(type, (event) => {
    try {
      if (event.isTrusted) handle(event);
    } catch (error) {
      beginGesture("click", undefined, { lacks: `its ${type} event could not be described (${error})` });
    }
  }, { capture: true, passive: true, signal: listening.signal });
}

defineOp("watch.start", ({ binding }) => {
  channel.send = /** @type {any} */ (globalThis)[binding];
  const handlers = {
    pointerdown: onPointerDown, pointerup: onRelease, pointercancel: onPointerCancel, click: onClick, dblclick: onDoubleClick,
    dragstart: onDragStart, drop: onDrop, dragend: onRelease,
    keydown: onKeyDown, beforeinput: onBeforeInput, input: onInput,
    // An editor may change its text with no input event, and a mask may change it after one.
    keyup: (/** @type {KeyboardEvent} */ event) => readEdit(/^(Backspace|Delete)$/.test(event.key)), focusout: () => readEdit(),
    pointerover: (/** @type {Event} */ event) => lookSoon(meantBy(targetOf(event))),
  };
  for (const [type, handle] of Object.entries(handlers)) listen(window, type, handle);
  for (const type of ["pointerup", "keyup", "DOMContentLoaded"]) listen(window, type, () => lookSoon());
  if (document.readyState !== "loading") noteShownControls();
});

// The input behind a file chooser need not be in the document.
defineOp("watch.followChooser", (_, input) => {
  listen(input, "input", onInput);
});

defineOp("watch.file", ({ index }) => chosenFiles[index]);

defineOp("watch.stop", () => {
  endEdit();
  listening.abort();
  return channel.last;
});
