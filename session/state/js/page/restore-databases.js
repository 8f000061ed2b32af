/**
 * Replaces this origin's IndexedDB databases of the same names with saved ones.
 */
(async function restoreDatabases(/** @type {string} */ json) {
  /** @type {SavedDatabase[]} */
  const databases = JSON.parse(json) ?? [];
  /** @type {Record<string, new (buffer: ArrayBuffer) => ArrayBufferView>} */
  const views = {
    i8: Int8Array,
    ui8: Uint8Array,
    ui8c: Uint8ClampedArray,
    i16: Int16Array,
    ui16: Uint16Array,
    i32: Int32Array,
    ui32: Uint32Array,
    f32: Float32Array,
    f64: Float64Array,
    bi64: BigInt64Array,
    bui64: BigUint64Array,
    Float16Array: Reflect.get(globalThis, "Float16Array"),
    DataView,
  };
  const errors = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

  /** @param {string} base64 */
  function bufferOf(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes.buffer;
  }

  /**
   * @param {string} type
   * @param {string} base64
   */
  function viewOf(type, base64) {
    const View = views[type];
    if (!View) throw new Error("a record holds an unknown kind of array");
    return new View(bufferOf(base64));
  }

  /**
   * @param {SavedValue} saved
   * @param {Map<number, object>} seen
   * @returns {Promise<unknown>}
   */
  async function decode(saved, seen = new Map()) {
    if (typeof saved !== "object" || saved === null) return saved;
    if (Array.isArray(saved)) return decodeContainer(saved, seen);
    if ("kind" in saved) return decodeKind(saved);
    if ("ref" in saved) return seen.get(saved.ref);
    // Earlier versions of Playwright spell containers so.
    if ("a" in saved) return decodeContainer(["a", ...saved.a], seen);
    if ("o" in saved) return decodeContainer(["o", ...saved.o.flatMap(({ k, v }) => [k, v])], seen);
    return decodeLeaf(saved);
  }

  /**
   * @param {SavedValue[]} saved
   * @param {Map<number, object>} seen
   */
  async function decodeContainer([tag, ...members], seen) {
    // Without a prototype, "__proto__" is a key like any other. Storing makes it an ordinary object again.
    const container = { a: [], s: new Set(), m: new Map(), o: Object.create(null) }[String(tag)];
    if (!container) throw new Error("a record holds an unknown kind of container");
    seen.set(seen.size + 1, container);
    for (let at = 0; at < members.length; at++) {
      const member = await decode(members[at], seen);
      if (tag === "a") container.push(member);
      else if (tag === "s") container.add(member);
      else if (tag === "m") container.set(member, await decode(members[++at], seen));
      else container[String(member)] = await decode(members[++at], seen);
    }
    return container;
  }

  /** @param {Exclude<SavedValue, string | number | boolean>} saved */
  function decodeLeaf(saved) {
    if ("v" in saved) {
      if (saved.v === "undefined") return undefined;
      return saved.v === "null" ? null : Number(saved.v);
    }
    if ("bi" in saved) return BigInt(saved.bi);
    if ("d" in saved) return new Date(saved.d ?? NaN);
    if ("r" in saved) return new RegExp(saved.r.p, saved.r.f);
    if ("ab" in saved) return bufferOf(saved.ab.b);
    if ("ta" in saved) return viewOf(saved.ta.k, saved.ta.b);
    if ("e" in saved) {
      const Kind = errors.find(({ name }) => name === saved.e.n) ?? Error;
      return Object.assign(new Kind(saved.e.m), { stack: saved.e.s });
    }
    throw new Error("a record holds an unknown kind of value");
  }

  /** @param {SavedKind} saved */
  async function decodeKind(saved) {
    switch (saved.kind) {
      case "boxed":
        return Object(await decode(saved.primitive));
      case "view":
        return viewOf(saved.type, saved.bytes);
      case "blob": {
        const parts = [bufferOf(saved.bytes)];
        return saved.name === undefined ? new Blob(parts, saved) : new File(parts, saved.name, saved);
      }
      case "key": {
        const algorithm = /** @type {Algorithm} */ (await decode(saved.algorithm));
        return crypto.subtle.importKey("jwk", saved.jwk, algorithm, true, saved.usages);
      }
      default:
        return decodeLeaf(saved);
    }
  }

  /** @param {SavedRecord} record */
  async function decodeRecord({ key, keyEncoded, value, valueEncoded }) {
    return {
      key: keyEncoded === undefined ? key : /** @type {IDBValidKey} */ (await decode(keyEncoded)),
      value: valueEncoded === undefined ? value : await decode(valueEncoded),
    };
  }

  /**
   * @param {string} name
   * @param {IDBOpenDBRequest} request
   * @returns {Promise<IDBDatabase>}
   */
  const opened = (name, request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
      request.onblocked = () => reject(new Error(`another tab holds the database ${name} open`));
    });

  /** @param {SavedKeyPath} owner */
  const keyPathOf = (owner) => owner.keyPathArray ?? owner.keyPath;

  /**
   * Keeps a database that has the saved layout, since deleting waits for every tab that has it open.
   * @param {SavedDatabase} saved
   */
  async function open({ name, version, stores }) {
    if ((await indexedDB.databases()).some((each) => each.name === name)) {
      const database = await opened(name, indexedDB.open(name));
      const names = database.objectStoreNames;
      if (database.version === version && stores.every((store) => names.contains(store.name))) return database;
      database.close();
      await opened(name, indexedDB.deleteDatabase(name));
    }
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const saved of stores) {
        const options = { keyPath: keyPathOf(saved), autoIncrement: saved.autoIncrement };
        const store = request.result.createObjectStore(saved.name, options);
        for (const index of saved.indexes ?? []) store.createIndex(index.name, keyPathOf(index) ?? "", index);
      }
    };
    return opened(name, request);
  }

  /**
   * A store's key generator can be moved only by storing a record under the key before.
   * @param {IDBObjectStore} store
   * @param {number} nextKey
   */
  function advance(store, nextKey) {
    const key = nextKey - 1;
    if (store.keyPath === null) store.put({}, key);
    else {
      const steps = String(store.keyPath).split(".");
      store.put(steps.reduceRight((inner, step) => ({ [step]: inner }), /** @type {unknown} */ (key)));
    }
  }

  /** @param {SavedDatabase} saved */
  async function restore(saved) {
    // Decoding comes first: it may fail, and a transaction ends as soon as it waits for anything else.
    const records = await Promise.all(saved.stores.map((store) => Promise.all((store.records ?? []).map(decodeRecord))));
    const database = await open(saved);
    if (saved.stores.length === 0) return database.close();
    const transaction = database.transaction(Array.from(database.objectStoreNames), "readwrite");
    database.close();
    try {
      for (const [at, { name, nextKey = 1 }] of saved.stores.entries()) {
        const store = transaction.objectStore(name);
        if (nextKey > 1) advance(store, nextKey);
        store.clear();
        for (const { key, value } of records[at] ?? []) store.put(value, store.keyPath === null ? key : undefined);
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  for (const database of databases) await restore(database);
});
