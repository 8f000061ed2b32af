// The markup of tables, for the bundles that read them.

export const ANY_TABLE = "table, [role=table], [role=grid], [role=treegrid]";
export const TABLE_ROW = "tr, [role=row]";
export const TABLE_CELL = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";

/** @param {Element} element */
export function isTable(element) {
  return element.matches(ANY_TABLE) && !element.matches("[role=presentation], [role=none]");
}

/** The canvas whose fallback content a table is. Such a table has no boxes. @param {Element} table */
export function canvasOf(table) {
  return table.closest("canvas");
}
