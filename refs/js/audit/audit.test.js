import { cases, render } from "../testing/cases.js";
import { findFaults } from "./check.js";
import { contrastRatio, parseColour } from "./colours.js";

/** The faults of one kind in some markup, each as its element's id, and then "?" and the id of each that is unknown. */
async function faultsIn(kind, html) {
  render(html);
  const { faults, unknown } = await findFaults(new Set([kind]));
  const ids = faults.filter((fault) => fault.kind === kind).flatMap(({ element, alike = [] }) => [element, ...alike]).map(({ id }) => id);
  return [...ids, ...unknown.contrast.map(({ id }) => `?${id}`)].join(" ");
}

const PICTURE = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>";
const AT = "position:absolute;left:0;top:0;";
const FAR_DOWN = "<div style='height:3000px'></div>";

await cases("contrastRatio", (one, other) => contrastRatio(parseColour(one), parseColour(other)).toFixed(2), [
  ["rgb(0, 0, 0)", "rgb(255, 255, 255)", "21.00"],
  ["rgb(118, 118, 118)", "oklch(1 0 0)", "4.54"],
]);

await cases("low contrast", (html) => faultsIn("low_contrast", html), [
  ["<p id=a style='color:#777'>Faint</p><p style='color:#767676'>Enough</p><h1 style='color:#888'>Large</h1>", "a"],
  ["<p id=a style='color:rgb(0 0 0 / 30%)'>Thin</p><div style='opacity:.3'><p id=b>Faded</p></div>", "a b"],
  ["<div style='background:#000'><p style='color:#fff'>Light</p><p id=a style='background:rgb(255 255 255 / 10%)'>Dark</p></div>", "a"],
  ["<div style='background:#000;height:0'><p id=a style='color:#fff;margin:0'>Out of its box</p></div>", "a"],
  [`<div style='background:#000;height:40px;overflow:auto'>${FAR_DOWN}<p style='color:#fff'>Scrolled away</p></div>`, ""],
  [`${FAR_DOWN}<div style='position:relative'><div style='${AT}right:0;bottom:0;background:#000'></div><p style='position:relative;color:#fff'>On a sibling</p></div>`, ""],
  [`${FAR_DOWN}<div style='position:relative'><img src="${PICTURE}" width=200 height=50><p id=a style='${AT}color:#fff'>On a picture</p></div>`, "?a"],
  ["<p id=a style='background:linear-gradient(#000,#333);color:#fff'>Gradient</p><p id=b style='color:#fff;text-shadow:0 0 2px #000'>Shadow</p>", "?a ?b"],
  [`<div style='background:url("${PICTURE.replaceAll("'", "%27")}")'><p id=a style='background:#fff;color:#ccc'>On a card</p></div>`, "a"],
  ["<style>#a::before{content:'';position:absolute;inset:0;background:#000;z-index:-1}</style><p id=a style='position:relative;color:#fff'>On generated content</p>", "?a"],
  [`<img src="${PICTURE}" style='position:fixed;inset:0;width:100%;height:100%;z-index:-1'>${FAR_DOWN}<p id=a style='color:#fff'>On a fixed picture</p>`, "?a"],
  ["<p id=a style='filter:invert(1);color:#fff'>Inverted</p>", "?a"],
  ["<div style='color:#ccc'><button disabled style='color:#ccc'>Off</button> · <span hidden>Gone</span><label>Off <input disabled></label></div>", ""],
  ["<input id=a value=typed style='color:#ccc'><input style='color:#ccc'>", "a"],
]);

await cases("overflow", (html) => faultsIn("overflow", html), [
  ["<div><div id=a style='width:3000px'><p>Wide</p></div></div>", "a"],
  [`<p id=a>${"long".repeat(200)}</p>`, "a"],
  ["<div style='overflow:auto'><div style='width:3000px'>Scrolls by itself</div></div>", ""],
  ["<div style='position:fixed;left:100%;width:300px'>A closed drawer</div>", ""],
  ["<button id=a style='width:40px;white-space:nowrap'>Save the changes</button>", "a"],
  ["<p id=a style='width:40px;overflow:hidden;white-space:nowrap'>Cut off here</p>", "a"],
  ["<p id=a style='width:60px;height:20px;border:1px solid'>Several lines of some text</p>", "a"],
  ["<p style='width:40px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis'>Cut off on purpose</p>", ""],
  ["<div style='width:90px;overflow:hidden;display:flex;white-space:nowrap'><p>First slide</p><p>Second slide</p></div>", ""],
  ["<main style='width:200px;overflow-x:hidden'><div><p id=a style='white-space:nowrap'>A line that is much too long for the whole app around it</p></div></main>", "a"],
  ["<main style='width:200px;overflow-x:auto'><div><p style='white-space:nowrap'>A line that is much too long, and can be scrolled to</p></div></main>", ""],
  ["<main style='width:200px;overflow:hidden'><div style='translate:-9px'><p style='white-space:nowrap'>A ticker that is moved along by a script, bit by bit</p></div></main>", ""],
  ["<p style='width:40px;overflow:hidden;text-indent:-999px'>Logo</p>", ""],
]);

await cases("overlap", (html) => faultsIn("overlap", html), [
  [`<div style='position:relative'><button id=a>Buy</button><div style='${AT}width:99px;height:40px'></div></div>`, "a"],
  [`${FAR_DOWN}<div style='position:relative'><a id=a href=#>Buy</a><b style='${AT}background:red'>Sale now</b></div>`, "a"],
  [`${FAR_DOWN}<div style='position:relative'><button style='position:relative;z-index:2'>Buy</button><div style='${AT}width:99px;height:40px;z-index:1'></div></div>`, ""],
  [`<div style='position:relative'><button>Buy</button><div style='${AT}width:99px;height:40px;pointer-events:none'></div></div>`, ""],
  ["<p id=a style='margin:0'>First line</p><p style='margin:-16px 0 0'>Second line</p>", "a"],
  [`<div style='height:40px;overflow:auto'><div style='position:relative;margin-top:99px'><button id=a>Buy</button><div style='${AT}width:99px;height:40px'></div></div></div>`, "a"],
  ["<p style='line-height:.9'>Tight<br><b>lines</b></p>", ""],
  [`<div style='position:relative'><h1 id=a style='margin:0'>A long heading</h1><div style='${AT}width:50px;height:50px;background:red'></div></div>`, "a"],
  [`<div style='position:relative'>One slide<div style='${AT}width:200px;background:#fff'>Another slide</div></div>`, ""],
  [`<div style='position:relative'><button>Under</button><div role=menu style='${AT}background:#fff'>An open menu</div></div>`, ""],
  [`<div style='position:relative'><input id=f><label for=f style='${AT}width:150px'>Floating</label></div>`, ""],
  [`<button id=a>Top</button><div style='position:fixed;inset:0 0 auto;height:60px;background:#fff'></div>${FAR_DOWN}`, "a"],
  [`<div style='height:95vh'></div><button>Scrolls clear</button>${FAR_DOWN}<div style='position:fixed;inset:auto 0 0;height:60px;background:#fff'></div>`, ""],
  [`<div style='position:relative'><div><button>Frozen</button></div><div style='${AT}background:#fff'><button>Frozen</button></div></div>`, ""],
  ["<button>Behind</button><div role=dialog aria-modal=true style='position:fixed;inset:0;background:#fff'><button>Close</button></div>", ""],
  ["<button id=a>Behind</button><div style='position:fixed;inset:0'></div>", "a"],
]);

await cases("names", (html) => faultsIn("unnamed_control", html), [
  ["<button id=a><svg width=9 height=9></svg></button><button aria-label=Close></button><a id=b href=#></a>", "a b"],
  ["Name <input id=a><label>Mail <input></label><input placeholder=Search><select id=b><option>One</select>", "a b"],
  ["<button hidden></button><div aria-hidden=true><button></button></div><div contenteditable></div>", ""],
  ["<div><template shadowrootmode=open><button id=a></button></template></div>", "a"],
]);
