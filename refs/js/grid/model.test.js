import { cases, render } from "../testing/cases.js";
import { modelOf } from "./model.js";

function cellsOf(html) {
  const { names, body } = modelOf(render(`<table id=it>${html}</table>`));
  return [names, ...body.map((row) => row.cells.map((cell) => cell.textContent))].map((row) => row.join());
}

await cases("modelOf", cellsOf, [
  ["<tr><th>A ▲<th>B<tr><td>1<td>2", ["A,B", "1,2"]],
  ["<tr><th colspan=2>Title<tr><th>A<th>B<tr><td rowspan=2>1<td>2<tr><td>3", ["A,B", "1,2", "1,3"]],
  ["<tr><th rowspan=2>A<th colspan=2>B<tr><th>x<th>y<tr><td>1<td>2<td>3", ["A,B / x,B / y", "1,2,3"]],
  ["<tr><th>A<th>B<tr hidden><td>0<td>0<tr><td>1<td>2", ["A,B", "1,2"]],
]);
