import "../explain/index.js";
import { elementAt } from "../dom/tree.js";
import { cases, render } from "../testing/cases.js";
import { aimAt } from "./aim.js";

const aimed = async (html) => {
  const element = render(html);
  const { point, scrolled } = await aimAt(element);
  return [elementAt(point.x, point.y).localName, Boolean(scrolled)];
};

await cases("aimAt", aimed, [
  ["<button id=it>a</button>", ["button", false]],
  ["<button id=it style=margin-top:5000px>a</button>", ["button", true]],
  ["<label><input id=it type=checkbox hidden>Accept <a href=/>the terms and the conditions</a></label>", ["label", false]],
  ["<button id=it hidden>a</button>", "fails: not_visible"],
  ["<button id=it disabled>a</button>", "fails: disabled"],
  ['<button id=it>a</button><div style="position:fixed; inset:0"></div>', "fails: covered"],
  ["<button id=it style=pointer-events:none>a</button>", "fails: out_of_reach"],
]);
