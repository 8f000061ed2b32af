/**
 * Reads this origin's IndexedDB databases. A record that the browser will not let out, such as a key that is not
 * extractable, is left out and reported.
 * @returns {Promise<string>} the JSON of the databases and of what was left out
 */
(async function dumpDatabases() {
  /** @type {Record<string, string>} */
  const typedArrays = {
    Int8Array: "i8",
    Uint8Array: "ui8",
    Uint8ClampedArray: "ui8c",
    Int16Array: "i16",
    Uint16Array: "ui16",
    Int32Array: "i32",
    Uint32Array: "ui32",
    Float32Array: "f32",
    Float64Array: "f64",
    BigInt64Array: "bi64",
    BigUint64Array: "bui64",
  };
  class Unsavable extends Error {}
  /** @type {Set<string>} */
  const leftOut = new Set();

  /**
   * @template T
   * @param {IDBRequest<T>} request
   * @returns {Promise<T>}
   */
  const answer = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  /** @param {Uint8Array} bytes */
  function base64(bytes) {
    const chunk = 8192;
    let text = "";
    for (let at = 0; at < bytes.length; at += chunk) text += String.fromCharCode(...bytes.subarray(at, at + chunk));
    return btoa(text);
  }

  /**
   * @param {unknown} value
   * @param {Map<object, number>} seen
   * @returns {Promise<SavedValue>}
   */
  async function encode(value, seen = new Map()) {
    if (typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "bigint") return { bi: String(value) };
    if (Object.is(value, -0)) return { v: "-0" };
    if (typeof value === "number" && Number.isFinite(value)) return value;
    if (typeof value !== "object" || value === null) return /** @type {SavedValue} */ ({ v: String(value) });
    const ref = seen.get(value);
    if (ref) return { ref };
    return (await encodeLeaf(value)) ?? encodeContainer(value, seen);
  }

  /**
   * @param {object} value
   * @returns {Promise<SavedValue | undefined>}
   */
  async function encodeLeaf(value) {
    if (value instanceof Date) return { d: value.toJSON() };
    if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
    if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack } };
    if (value instanceof ArrayBuffer) return { ab: { b: base64(new Uint8Array(value)) } };
    if (ArrayBuffer.isView(value)) {
      const bytes = base64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
      const type = value.constructor.name;
      const short = typedArrays[type];
      return short ? { ta: { b: bytes, k: short } } : { kind: "view", bytes, type };
    }
    if (value instanceof Blob) {
      const file = value instanceof File ? { name: value.name, lastModified: value.lastModified } : {};
      return { kind: "blob", bytes: base64(new Uint8Array(await value.arrayBuffer())), type: value.type, ...file };
    }
    if ([Boolean, Number, String, BigInt].some((box) => value instanceof box)) {
      return { kind: "boxed", primitive: await encode(value.valueOf()) };
    }
    if (isSecureContext && value instanceof CryptoKey && value.extractable) {
      const jwk = await crypto.subtle.exportKey("jwk", value);
      return { kind: "key", jwk, algorithm: await encode(value.algorithm), usages: value.usages };
    }
    return undefined;
  }

  /**
   * Goes one member at a time, so that a container is always written before any reference to it.
   * @param {object} value
   * @param {Map<object, number>} seen
   * @returns {Promise<SavedValue>}
   */
  async function encodeContainer(value, seen) {
    seen.set(value, seen.size + 1);
    const [tag, members] = membersOf(value);
    /** @type {SavedValue[]} */
    const encoded = [tag];
    for (const member of members) encoded.push(await encode(member, seen));
    return encoded;
  }

  /**
   * @param {object} container
   * @returns {[string, Iterable<unknown>]}
   */
  function membersOf(container) {
    if (Array.isArray(container)) return ["a", container];
    if (container instanceof Set) return ["s", container];
    if (container instanceof Map) return ["m", [...container].flat()];
    const prototype = Object.getPrototypeOf(container);
    if (prototype !== Object.prototype) throw new Unsavable(prototype.constructor.name);
    return ["o", Object.entries(container).flat()];
  }

  /**
   * Whether JSON alone would have done. Every version of Playwright reads such a value.
   * @param {SavedValue} encoded
   * @returns {boolean}
   */
  function isPlain(encoded) {
    if (Array.isArray(encoded)) return (encoded[0] === "a" || encoded[0] === "o") && encoded.every(isPlain);
    return typeof encoded !== "object" || ("v" in encoded && encoded.v === "null");
  }

  /**
   * @param {"key" | "value"} name
   * @param {unknown} value
   * @returns {Promise<SavedRecord>}
   */
  async function fieldOf(name, value) {
    const encoded = await encode(value);
    return isPlain(encoded) ? { [name]: value } : { [`${name}Encoded`]: encoded };
  }

  /** @param {{keyPath: string | string[] | null}} owner */
  const keyPathOf = ({ keyPath }) =>
    Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath: keyPath ?? undefined };

  /**
   * A store tells its next key only by generating it. Aborting takes that back.
   * @param {IDBDatabase} database
   * @param {string} name
   */
  async function nextKeyOf(database, name) {
    const transaction = database.transaction(name, "readwrite");
    const key = await answer(transaction.objectStore(name).add({}));
    transaction.abort();
    return Number(key);
  }

  /**
   * @param {IDBObjectStore} store
   * @returns {Promise<SavedStore>}
   */
  async function dumpStore(store) {
    const { name, autoIncrement, transaction } = store;
    const indexes = Array.from(store.indexNames, (indexName) => {
      const index = store.index(indexName);
      return { name: indexName, ...keyPathOf(index), multiEntry: index.multiEntry, unique: index.unique };
    });
    const [keys, values] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    const records = [];
    for (const [at, value] of values.entries()) {
      try {
        const key = store.keyPath === null ? await fieldOf("key", keys[at]) : {};
        records.push({ ...key, ...(await fieldOf("value", value)) });
      } catch (error) {
        if (!(error instanceof Unsavable)) throw error;
        leftOut.add(`a ${error.message} in ${transaction.db.name}/${name} at ${origin}`);
      }
    }
    const nextKey = autoIncrement ? await nextKeyOf(transaction.db, name) : undefined;
    return { name, autoIncrement, nextKey, ...keyPathOf(store), indexes, records };
  }

  /** @type {SavedDatabase[]} */
  const databases = [];
  for (const { name = "" } of await indexedDB.databases()) {
    const database = await answer(indexedDB.open(name));
    try {
      const names = Array.from(database.objectStoreNames);
      // One transaction sees all the stores at one moment.
      const transaction = names.length > 0 ? database.transaction(names) : undefined;
      const stores = transaction ? await Promise.all(names.map((each) => dumpStore(transaction.objectStore(each)))) : [];
      databases.push({ name, version: database.version, stores });
    } finally {
      database.close();
    }
  }
  return JSON.stringify({ databases, leftOut: [...leftOut] });
});
