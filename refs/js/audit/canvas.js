// The colour behind a whole document.

import { styleOf } from "../dom/boxes.js";
/** @import { Rgba } from "./colours.js" */

/** What a frame lies on, and whether its owner has a dark colour scheme. @typedef {{colour: Rgba | null, dark: boolean}} Backdrop */

/** A frame lets the page around it shine through, unless their colour schemes differ. @param {Backdrop | null} [backdrop] @returns {Rgba | undefined} */
export function canvasColour(backdrop) {
  const dark = usesDarkScheme(document.documentElement);
  if (window !== window.top && (!backdrop || backdrop.dark === dark)) return backdrop?.colour ?? undefined;
  return dark ? [18, 18, 18, 1] : [255, 255, 255, 1];
}

/** @param {Element} element */
export function usesDarkScheme(element) {
  const stated = styleOf(element).colorScheme;
  const schemes = stated === "normal" ? (document.querySelector("meta[name=color-scheme]")?.getAttribute("content") ?? "") : stated;
  return schemes.includes("dark") && (!schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
}
