// The data of the grid pages. ?rows=N and ?columns=N set its size, and window.state() lists the cells that were edited.

const query = new URLSearchParams(location.search);
const CUSTOMERS = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus"];

export const STATUSES = ["Open", "Packed", "Shipped"];
export const columns = ["Order", "Customer", "Status", "Paid", "Quantity"];
while (columns.length < Number(query.get("columns") ?? 12)) columns.push(`Week ${columns.length - 4}`);

function orderAt(index) {
  const values = [`A-${1001 + index}`, CUSTOMERS[index % 7], STATUSES[index % 3], index % 2 === 0, 1 + (index % 9)];
  return Object.fromEntries(columns.map((name, x) => [name, values[x] ?? (index * 31 + x * 7) % 1000]));
}

export const orders = Array.from({ length: Number(query.get("rows") ?? 300) }, (_, index) => orderAt(index));

/** The app's own rule, by which it refuses an edit. */
export function allows(column, value) {
  return column !== "Quantity" || (value >= 0 && value <= 100);
}

window.orders = orders;
window.state = () => orders.flatMap((order, index) =>
  Object.entries(orderAt(index)).filter(([name, was]) => order[name] !== was).map(([name]) => `${order.Order} ${name}=${order[name]}`)).join("; ");
