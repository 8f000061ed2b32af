// Gives files to an element, and sees whether they arrive.
/** @param {Element} element */
(element) => {
  const FILE_INPUT = "input[type=file]";
  const inside = element.querySelectorAll(FILE_INPUT);
  const labelled = element.closest("label")?.control;
  const input = /** @type {HTMLInputElement | undefined} */ ([element, labelled, inside.length === 1 ? inside[0] : null].find((each) => each?.matches(FILE_INPUT)));
  // Only what the browser can read is given to the page, so it is tried on this first.
  const probe = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  const carried = new DataTransfer();
  /** @type {Blob[]} */
  let parts = [];
  /** @type {string[] | undefined} */
  let received;
  /** @type {DragEvent | undefined} */
  let lastOver;

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const namesInInput = () => [...(input?.files ?? [])].map((file) => file.name);
  /** @type {(value?: unknown) => void} */
  let announce;
  const answered = new Promise((resolve) => (announce = resolve));
  // Pages often empty the input as they take its files, so look before they do.
  for (const type of ["input", "change", "cancel"]) {
    input?.getRootNode().addEventListener(type, (event) => event.target === input && announce((received ??= namesInInput())), options);
  }
  addEventListener("dragover", (event) => (lastOver = event), options);

  return {
    facts: () => ({
      input: Boolean(input),
      multiple: input?.multiple,
      folder: input?.webkitdirectory,
      disabled: input?.matches(":disabled"),
    }),
    input: () => input,
    probe: () => probe,
    // The size and time of each file, or null for one that the browser cannot read.
    probed: () =>
      Promise.all([...(probe.files ?? [])].map((file) => file.slice(0, 1).arrayBuffer().then(() => ({ size: file.size, time: file.lastModified }), () => null))),
    /** @param {string} base64 */
    append: (base64) => void parts.push(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))])),
    /** @param {string} name @param {FilePropertyBag} properties */
    endFile(name, properties) {
      carried.items.add(new File(parts, name, properties));
      parts = [];
    },
    assignCarried() {
      if (!input) return;
      input.files = carried.files;
      input.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
      input.dispatchEvent(new Event("change", { bubbles: true }));
    },
    /** @param {string} type @param {{x: number, y: number}} at */
    dragCarried(type, { x, y }) {
      const under = /** @type {Document | ShadowRoot} */ (element.getRootNode()).elementFromPoint(x, y) ?? element;
      under.dispatchEvent(new DragEvent(type, { bubbles: true, cancelable: true, composed: true, clientX: x, clientY: y, dataTransfer: carried }));
    },
    takesDrop: () => lastOver?.defaultPrevented ?? false,
    // A folder is listed in the background.
    received: async () => (input?.webkitdirectory && (await answered), received ?? namesInInput()),
    stop: () => listening.abort(),
  };
}
