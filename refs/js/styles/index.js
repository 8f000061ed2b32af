// The bundle that gives an element's box and computed values.

import "../core.js";
import { defineOp } from "../base/ops.js";
import { styleOf } from "../dom/boxes.js";
import { tagLabelOf } from "../dom/tag-label.js";
import { withAncestors } from "../dom/tree.js";
import { elementOf } from "../model/refs.js";

defineOp("styles.computed", ({ ref, names }) => {
  const element = elementOf(ref);
  const style = styleOf(element);
  const longhands = Object.fromEntries(names.map((name) => [name, longhandsOf(name).map((each) => physicalName(each, style))]));
  const { x, y, width, height } = element.getBoundingClientRect();
  const keyframes = element.getAnimations().flatMap(({ effect }) => (effect instanceof KeyframeEffect ? effect.getKeyframes() : []));
  const animated = keyframes.flatMap(Object.keys).map((name) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`));
  return {
    longhands, values: Object.fromEntries([...names, ...Object.values(longhands).flat()].map((name) => [name, style.getPropertyValue(name)])),
    animated: [...new Set(animated)].filter((name) => name !== "offset").flatMap(longhandsOf).map((each) => physicalName(each, style)),
    box: { x, y, width, height, margin: style.margin, border: style.borderWidth, padding: style.padding, rendered: element.getClientRects().length > 0 },
    lineage: [...withAncestors([element])].map(tagLabelOf),
  };
});

/** What a property sets, by the browser's own parser. It is nothing for a name that is no property. @param {string} name */
function longhandsOf(name) {
  const { style } = /** @type {HTMLElement} */ (document.createElementNS("http://www.w3.org/1999/xhtml", "div"));
  style.setProperty(name, "initial");
  return [...style];
}

/** The property that a flow-relative one stands for in this element. @param {string} name @param {CSSStyleDeclaration} style */
function physicalName(name, { writingMode, direction }) {
  if (name.startsWith("--")) return name;
  const upright = writingMode === "horizontal-tb";
  const block = upright ? ["top", "bottom"] : writingMode.endsWith("rl") ? ["right", "left"] : ["left", "right"];
  const inline = upright ? ["left", "right"] : ["top", "bottom"];
  if ((direction === "rtl") !== (writingMode === "sideways-lr")) inline.reverse();
  /** @param {string} axis @param {string} end */
  const side = (axis, end) => (axis === "block" ? block : inline)[end === "start" ? 0 : 1];
  return name
    .replace(/(?:inset-)?(block|inline)-(start|end)/, (_, axis, end) => side(axis, end))
    .replace(/(block|inline)-size/, (_, axis) => ((axis === "inline") === upright ? "width" : "height"))
    .replace(/(?<=^border-)(start|end)-(start|end)/, (_, first, second) => {
      const sides = [side("block", first), side("inline", second)];
      return (upright ? sides : sides.reverse()).join("-");
    });
}
