// Takes one of the steps that open.js returned.
/**
 * @param {Record<string, () => unknown>} steps
 * @param {string} name
 */
(steps, name) => steps[name]()
