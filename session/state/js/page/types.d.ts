// What an origin stores, as JSON. The shape is that of Playwright's storage state, with `nextKey`,
// `sessionStorage` and the values tagged by `kind` added.

interface SavedItem {
  name: string;
  value: string;
}

interface SavedStorage {
  localStorage?: SavedItem[] | null;
  sessionStorage?: SavedItem[] | null;
}

interface SavedDatabase {
  name: string;
  version: number;
  stores: SavedStore[];
}

interface SavedKeyPath {
  keyPath?: string;
  keyPathArray?: string[];
}

interface SavedStore extends SavedKeyPath {
  name: string;
  autoIncrement: boolean;
  /** The key that the store would generate next. */
  nextKey?: number;
  indexes: SavedIndex[] | null;
  records: SavedRecord[] | null;
}

interface SavedIndex extends SavedKeyPath {
  name: string;
  multiEntry: boolean;
  unique: boolean;
}

/** A key or value is either plain JSON or encoded. A store with a key path needs no key. */
interface SavedRecord {
  key?: IDBValidKey;
  keyEncoded?: SavedValue;
  value?: unknown;
  valueEncoded?: SavedValue;
}

/**
 * A container is a list: its tag (a, o, m or s), then its members, or its keys and values in turn. A `ref` counts
 * containers from 1, and so can close a cycle. Bytes are base64.
 */
type SavedValue =
  | boolean
  | number
  | string
  | { v: "undefined" | "null" | "NaN" | "Infinity" | "-Infinity" | "-0" }
  | { bi: string }
  | { d: string | null }
  | { r: { p: string; f: string } }
  | { e: { n: string; m: string; s?: string } }
  | { ab: { b: string } }
  | { ta: { b: string; k: string } }
  | { ref: number }
  | SavedValue[]
  | { a: SavedValue[] }
  | { o: { k: string; v: SavedValue }[] }
  | SavedKind;

type SavedKind =
  | { kind: "boxed"; primitive: SavedValue }
  | { kind: "view"; bytes: string; type: string }
  | { kind: "blob"; bytes: string; type: string; name?: string; lastModified?: number }
  | { kind: "key"; jwk: JsonWebKey; algorithm: SavedValue; usages: KeyUsage[] };
