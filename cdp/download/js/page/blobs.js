/**
 * Runs in the page's own world, and catches the files that a page makes and does not download: those that it would
 * show, and those that it writes through showSaveFilePicker.
 * @param {number} lifetime ends it if the command is killed
 */
(lifetime) => {
  const SHOWN = /^$|^(image|audio|video)\/|^application\/(pdf|json)|^text\/plain/;
  const realm = /** @type {any} */ (window);
  const { createObjectURL, revokeObjectURL } = URL;
  const ended = new AbortController();
  const { signal } = ended;
  const expiry = setTimeout(() => ended.abort(), lifetime);
  /** @type {PromiseWithResolvers<{url: string, name: string} | null>} */
  const caught = Promise.withResolvers();
  /** @type {Map<string, Blob>} */
  const blobs = new Map();
  /** @type {string[]} */
  const revoked = [];

  /** @param {any} owner @param {string} name @param {(original: Function, self: unknown, args: any[]) => unknown} apply */
  const wrap = (owner, name, apply) => {
    const original = owner[name];
    if (!original) return;
    const wrapper = new Proxy(original, { apply: (...call) => (signal.aborted ? Reflect.apply(...call) : apply(...call)) });
    Reflect.set(owner, name, wrapper);
    signal.addEventListener("abort", () => owner[name] === wrapper && Reflect.set(owner, name, original));
  };

  /** @param {string} address @returns {boolean} whether it is a file of this origin that the browser would show */
  const offer = (address) => {
    const [url] = address.split("#");
    const blob = blobs.get(url);
    const shown = url.startsWith(`blob:${origin}/`) && SHOWN.test(blob?.type ?? "");
    if (shown) caught.resolve({ url, name: blob instanceof File ? blob.name : "" });
    return shown;
  };

  /** @param {string} name */
  const writable = (name) => {
    let file = new Blob();
    let position = 0;
    /** @param {number} size */
    const upTo = (size) => [file.slice(0, size), new Uint8Array(Math.max(size - file.size, 0))];
    const stream = new WritableStream({
      write(chunk) {
        const command = chunk instanceof Blob || !chunk?.type ? { type: "write", data: chunk } : chunk;
        position = command.position ?? position;
        if (command.type === "truncate") {
          file = new Blob(upTo(command.size));
          position = Math.min(position, command.size);
        } else if (command.type === "write") {
          const data = new Blob([command.data]);
          file = new Blob([...upTo(position), data, file.slice(position + data.size)]);
          position += data.size;
        }
      },
      close() {
        if (signal.aborted) throw new DOMException("The file can no longer be written.", "NotAllowedError");
        const url = createObjectURL(file);
        revoked.push(url);
        caught.resolve({ url, name });
      },
    });
    /** @param {unknown} chunk */
    const write = (chunk) => {
      const writer = stream.getWriter();
      const written = writer.write(chunk);
      writer.releaseLock();
      return written;
    };
    return Object.assign(stream, {
      write,
      seek: (/** @type {number} */ to) => write({ type: "seek", position: to }),
      truncate: (/** @type {number} */ size) => write({ type: "truncate", size }),
    });
  };

  wrap(window, "showSaveFilePicker", async (_original, _self, [options]) => {
    const name = String(options?.suggestedName ?? "download");
    // An app that keeps the handle must not believe later that it has saved.
    const permission = async () => (signal.aborted ? "denied" : "granted");
    return {
      kind: "file", name, queryPermission: permission, requestPermission: permission,
      getFile: async () => new File([], name), createWritable: async () => writable(name),
    };
  });
  wrap(URL, "createObjectURL", (original, self, args) => {
    const url = Reflect.apply(original, self, args);
    blobs.set(url, args[0]);
    return url;
  });
  wrap(URL, "revokeObjectURL", (_original, _self, [url]) => void revoked.push(url));
  if (window === top) {
    realm.navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
      if (event.downloadRequest === null && offer(event.destination.url)) event.preventDefault();
    }, { signal });
  }
  addEventListener("pagehide", () => ended.abort(), { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(expiry);
    revoked.forEach((url) => revokeObjectURL(url));
    caught.resolve(null);
  });

  return { offer, next: () => caught.promise, stop: () => ended.abort() };
}
