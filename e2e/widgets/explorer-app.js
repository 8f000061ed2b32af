// The app behind the explorer's pages: it saves or refuses what its controls report, at once or late.
// e2e/explore tells it how to behave, and judges tabwire by what it has saved.

/**
 * @typedef {object} Behaviour
 * @property {number} timer milliseconds before the app decides, or asks its server
 * @property {number} request milliseconds that the server takes; 0 for no request
 * @property {boolean} pessimistic the control shows a value only once it is saved
 * @property {"accept" | "complain" | "refuse" | "revert"} answer "complain" saves with a message, "revert" refuses without one
 */

export const locale = new URLSearchParams(location.search).get("lang") ?? "en-US";
export const language = locale.slice(0, 2);
export const dir = ["ar", "he"].includes(language) ? "rtl" : "ltr";

const COMPLAINTS = {
  en: "That is not allowed", de: "Das ist nicht erlaubt", fr: "Ce n’est pas permis", ru: "Это запрещено",
  ja: "許可されていません", th: "ไม่ได้รับอนุญาต", ar: "هذا غير مسموح", he: "הפעולה אסורה",
};
export const complaint = COMPLAINTS[language];

/** Each control's declaration, with the value that it shows and the one that is saved. */
export const controls = {};
const listeners = new Set();
/** The newest change of each control that is not yet decided. */
const pending = new Map();
/** @type {Behaviour} */
let behaviour = { timer: 0, request: 0, pessimistic: false, answer: "accept" };

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function update(id, change) {
  controls[id] = { ...controls[id], ...change };
  listeners.forEach((listener) => listener());
}

/** Takes a value from a control. */
export function report(id, value) {
  if (same(value, controls[id].value)) return;
  const { timer, request, pessimistic, answer } = behaviour;
  const change = Promise.withResolvers();
  const isNewest = () => pending.get(id) === change.promise;
  const decide = () => {
    if (isNewest()) {
      const kept = answer === "accept" || answer === "complain" ? value : controls[id].saved;
      pending.delete(id);
      update(id, { value: kept, saved: kept, message: answer === "complain" || answer === "refuse" ? complaint : "" });
    }
    change.resolve();
  };
  const ask = () => fetch(`/_/ok?_delay=${request}ms`, { method: request % 2 ? "GET" : "POST" }).then((response) => response.text());
  const send = () => (request && isNewest() ? ask().then(decide) : decide());
  pending.set(id, change.promise);
  if (timer || request) update(id, pessimistic ? {} : { value });
  if (timer) setTimeout(send, timer);
  else send();
}

window.explorer = {
  /** @param {Behaviour} next */
  behave: (next) => (behaviour = next),
  /** The controls, once all is decided. */
  async settled() {
    while (pending.size) await Promise.all(pending.values());
    return Object.values(controls);
  },
};
