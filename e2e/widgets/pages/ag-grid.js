import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { allows, columns, orders, STATUSES } from "../orders.js";

const SPECIAL = {
  Order: { pinned: "left", editable: false },
  Status: { cellEditor: "agSelectCellEditor", cellEditorParams: { values: STATUSES } },
  Quantity: { valueSetter: ({ data, newValue }) => allows("Quantity", newValue) && Boolean(Object.assign(data, { Quantity: newValue })) },
};

ModuleRegistry.registerModules([AllCommunityModule]);
const app = document.getElementById("app");
app.style.height = "500px";
createGrid(app, {
  rowData: orders,
  columnDefs: columns.map((field) => ({ field, headerName: field, ...SPECIAL[field] })),
  defaultColDef: { editable: true, filter: true, width: 150 },
  pagination: location.search.includes("paged"),
  enableRtl: location.search.includes("rtl"),
});
