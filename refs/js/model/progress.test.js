import { cases, render } from "../testing/cases.js";
import { showsProgress } from "./progress.js";

await cases("showsProgress", (html) => render(html) && showsProgress(), [
  ["<p>Loading…</p><p>Imprint</p>", true],
  ["<button>Wird geladen ...</button>", true],
  ["<h1>注文</h1><p>読み込み中</p>", true],
  ["<p>Fiets</p><button>Meer laden</button>", false],
  ["<p>Loading bays for rent…</p>", false],
]);
