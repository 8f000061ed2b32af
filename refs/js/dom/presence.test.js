import { cases, render } from "../testing/cases.js";
import { absenceOf, CUT_OFF, EMPTY, FOR_SCREEN_READERS, OFF_PAGE, TRANSPARENT, UNRENDERED } from "./presence.js";
import { surfaceOf } from "./surface.js";

const REASONS = { UNRENDERED, EMPTY, CUT_OFF, FOR_SCREEN_READERS, OFF_PAGE, TRANSPARENT };
const why = (html) => Object.keys(REASONS).filter((name) => absenceOf(render(html)) & REASONS[name]).join();
const CLOSED = "height:0; overflow:hidden";

await cases("absenceOf", why, [
  ["<p id=it>a", ""],
  ["<div hidden><p id=it>a</div>", "UNRENDERED"],
  ["<p id=it style=visibility:hidden>a", "UNRENDERED"],
  ["<details><p id=it>a</details>", "UNRENDERED"],
  ["<p id=it style=display:contents>a", ""],
  ["<p id=it></p>", "EMPTY"],
  ["<div id=it><p style=float:left>a</div>", ""],
  [`<div style="${CLOSED}"><p id=it>a</div>`, "CUT_OFF"],
  [`<div style="${CLOSED}"><p id=it style=position:absolute>a</div>`, ""],
  [`<div style="${CLOSED}; position:relative"><p id=it style=position:absolute>a</div>`, "CUT_OFF"],
  [`<div style="${CLOSED}"><div style=position:relative><p id=it style=position:absolute>a</div></div>`, "CUT_OFF"],
  [`<div style="${CLOSED}; position:relative"><p id=it style="position:fixed; top:0">a</div>`, ""],
  ['<div style="position:absolute; clip:rect(0 0 0 0)"><p id=it>a</div>', "FOR_SCREEN_READERS"],
  ['<p id=it style="position:absolute; left:-9999px">a', "OFF_PAGE"],
  ['<div style="position:fixed; top:0; left:100%"><p id=it>a</div>', "OFF_PAGE"],
  ['<p id=it style="position:absolute; top:5000px">a', ""],
  ["<div style=opacity:0><p id=it>a</div>", "TRANSPARENT"],
  ["<div style=opacity:0><button id=it>a</button></div>", ""],
  ['<div style="opacity:0; pointer-events:none"><button id=it>a</button></div>', "TRANSPARENT"],
  ['<p id=it style="opacity:0; margin-top:5000px">a', ""],
]);

await cases("surfaceOf", (html) => surfaceOf(render(html)).localName, [
  ["<label><input id=it type=checkbox> a</label>", "input"],
  ["<label><input id=it type=checkbox hidden> a</label>", "label"],
  ['<label><span style="position:absolute; clip-path:inset(50%)"><input id=it type=radio></span> a</label>', "label"],
  ['<b><span style="position:absolute; clip:rect(0 0 0 0)"><input id=it type=range></span></b>', "b"],
]);
