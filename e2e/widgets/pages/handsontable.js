import Handsontable from "handsontable";
import { allows, columns, orders, STATUSES } from "../orders.js";

const SPECIAL = {
  Order: { readOnly: true },
  Status: { type: "dropdown", source: STATUSES },
  Paid: { type: "checkbox" },
  Quantity: { type: "numeric" },
};

new Handsontable(document.getElementById("app"), {
  data: orders,
  columns: columns.map((data) => ({ data, title: data, ...SPECIAL[data] })),
  colHeaders: true,
  rowHeaders: true,
  colWidths: 150,
  width: "100%",
  height: 500,
  fixedColumnsStart: 1,
  columnSorting: true,
  filters: true,
  dropdownMenu: ["filter_by_condition", "filter_by_value", "filter_action_bar"],
  beforeChange: (changes) => changes.every(([, column, , value]) => allows(column, value)),
  licenseKey: "non-commercial-and-evaluation",
});
