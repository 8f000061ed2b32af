import { memo, useCallback } from "react";
import { mount } from "../app.jsx";

// 500 rows of ten elements each.
const Rows = memo(function Rows({ onOpen }) {
  return Array.from({ length: 500 }, (_, index) => index + 1).map((id) => (
    <tr key={id}>
      <td><input type="checkbox" aria-label={`Select order ${id}`} /></td>
      <td><a href={`#order-${id}`}>Order {id}</a></td>
      <td><span>{id % 3 ? "Paid" : "Due"}</span></td>
      <td>${(id * 37) % 900}.00</td>
      {/* The cell itself reacts, as many table libraries have it. */}
      <td id={`open-${id}`} style={{ cursor: "pointer" }} onClick={() => onOpen(id)}>Open</td>
      <td>Depot {id % 7}</td>
    </tr>
  ));
});

function Page({ state, set }) {
  const open = useCallback((opened) => set({ opened }), []);
  return (
    <main>
      <h1>Orders</h1>
      <label>Note <input id="note" value={state.note} onChange={(event) => set({ note: event.target.value })} /></label>
      <button id="count" onClick={() => set({ clicks: state.clicks + 1 })}>Count</button>
      <p role="status">Counted {state.clicks}, opened {state.opened}</p>
      <table><tbody><Rows onOpen={open} /></tbody></table>
    </main>
  );
}

mount(Page, { note: "", clicks: 0, opened: 0 });
