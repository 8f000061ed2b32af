import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef } from "react";
import { mount } from "../app.jsx";

function Page({ set }) {
  const list = useRef(null);
  const rows = useVirtualizer({ count: 2000, getScrollElement: () => list.current, estimateSize: () => 30 });
  return (
    <div id="list" ref={list} style={{ height: 400, width: 300, overflow: "auto" }}>
      <div style={{ height: rows.getTotalSize(), position: "relative" }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div key={index} style={{ position: "absolute", top: start }}>
            <span>Invoice {index + 1}</span> <button onClick={() => set({ opened: index + 1 })}>Open</button>
          </div>
        ))}
      </div>
    </div>
  );
}

mount(Page, { opened: 0 });
