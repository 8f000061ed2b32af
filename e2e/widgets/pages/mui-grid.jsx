import { DataGrid } from "@mui/x-data-grid";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { allows, columns, orders, STATUSES } from "../orders.js";

const SPECIAL = {
  Order: { editable: false },
  Status: { type: "singleSelect", valueOptions: STATUSES },
  Paid: { type: "boolean" },
  Quantity: { type: "number" },
};

function save(edited, before) {
  if (!allows("Quantity", edited.Quantity)) return before;
  Object.assign(orders.find((order) => order.Order === edited.Order), edited);
  return edited;
}

flushSync(() => createRoot(document.getElementById("app")).render(
  <div style={{ height: 500 }}>
    <DataGrid
      rows={structuredClone(orders)}
      columns={columns.map((field) => ({ field, width: 150, editable: true, ...SPECIAL[field] }))}
      getRowId={(order) => order.Order}
      processRowUpdate={save}
      checkboxSelection={location.search.includes("selectable")}
    />
  </div>,
));
