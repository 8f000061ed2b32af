// Whether a control's markup makes it send something.

// By these, Rails, Turbo, Unpoly and htmx make a link send a request.
const SENDING_LINK = ["data-method", "data-turbo-method", "up-method"].map((name) => `[${name}]:not([${name}=get i])`)
  .concat(["post", "put", "patch", "delete"].map((method) => `[hx-${method}], [data-hx-${method}]`), "[data-confirm], [data-turbo-confirm], [hx-confirm]").join();

/** @param {Element} control */
export function postsWhenPressed(control) {
  const button = /** @type {HTMLButtonElement} */ (control.closest("button") ?? control);
  const method = /^(submit|image)$/.test(button.type) && button.form && (button.getAttribute("formmethod") ?? button.form.getAttribute("method"));
  return (method || "").toLowerCase() === "post" || control.closest(SENDING_LINK) !== null;
}
