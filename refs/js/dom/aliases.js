// A form's fields shadow the form's own members: with an <input name="parentNode"> in it, form.parentNode is that input.
// So the bundler renames each member in aliases.txt, and this defines those names, in the script's own world only.
// A member that is also a key of an op's JSON, such as id or role, cannot be renamed: read its attribute instead.

const FORM_PROTOTYPES = [EventTarget, Node, Element, HTMLElement, HTMLFormElement].map((type) => type.prototype);

for (const [index, member] of ALIASED_MEMBERS.split(" ").entries()) {
  const alias = `$${index.toString(36)}`;
  // Other objects have members of these names too.
  Object.defineProperty(Object.prototype, alias, {
    get() {
      return this[member];
    },
    set(value) {
      this[member] = value;
    },
  });
  for (const prototype of FORM_PROTOTYPES) {
    const descriptor = Object.getOwnPropertyDescriptor(prototype, member);
    if (descriptor) Object.defineProperty(prototype, alias, descriptor);
  }
}
