// Calls a method of an object that Go holds.
/**
 * @param {Record<string, (...args: unknown[]) => unknown>} object
 * @param {string} name
 * @param {unknown[]} args
 */
(object, name, ...args) => object[name](...args)
