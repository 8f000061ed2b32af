import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { columns, orders } from "../orders.js";

// A plain table that draws only the rows and columns in view, and declares nothing.
function Page() {
  const port = useRef(null);
  const down = useVirtualizer({ count: orders.length, getScrollElement: () => port.current, estimateSize: () => 30, overscan: 5 });
  const across = useVirtualizer({ count: columns.length, getScrollElement: () => port.current, estimateSize: () => 150, horizontal: true });
  const cells = (Cell, textOf) => across.getVirtualItems().map(({ index, start }) => (
    <Cell key={index} style={{ position: "absolute", left: start, width: 148, height: 28, textAlign: "left" }}>{textOf(columns[index])}</Cell>
  ));
  return (
    <div id="port" ref={port} style={{ height: 500, overflow: "auto" }}>
      <table style={{ display: "grid", width: across.getTotalSize() }}>
        <thead style={{ display: "grid", position: "sticky", top: 0, zIndex: 1, background: "white" }}>
          <tr style={{ display: "flex", position: "relative", height: 30 }}>{cells("th", (name) => name)}</tr>
        </thead>
        <tbody style={{ display: "grid", position: "relative", height: down.getTotalSize() }}>
          {down.getVirtualItems().map(({ index, start }) => (
            <tr key={index} style={{ display: "flex", position: "absolute", width: "100%", height: 30, transform: `translateY(${start}px)` }}>
              {cells("td", (name) => String(orders[index][name]))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

flushSync(() => createRoot(document.getElementById("app")).render(<Page />));
