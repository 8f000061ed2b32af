/**
 * Gives a script its arguments as globals, and returns the function that puts back what was there.
 * @param {Record<string, unknown>} values
 */
(values) => {
  const earlier = Object.getOwnPropertyDescriptors(globalThis);
  for (const name in values) Reflect.defineProperty(globalThis, name, { value: values[name], configurable: true, writable: true });
  return () => {
    for (const name in values) {
      if (Object.hasOwn(earlier, name)) Reflect.defineProperty(globalThis, name, earlier[name]);
      else Reflect.deleteProperty(globalThis, name);
    }
  };
}
