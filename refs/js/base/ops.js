// What Go can ask for, by name. Go declares each op, and ops.d.ts has that declaration for the type checker.

import { Need } from "./errors.js";

/** @type {Map<string, (args: any, ...nodes: Node[]) => unknown>} */
const ops = new Map();

/**
 * @template {keyof Ops} Name
 * @template {Partly<Ops[Name]["result"]> | Promise<Partly<Ops[Name]["result"]>>} Result
 * @param {Name} name
 * @param {(args: Ops[Name]["args"], ...nodes: Node[]) => Result} run
 * @param {NoUnknownKeys<Awaited<Result>, Ops[Name]["result"]>} _keys only there to name a key that Go would not read
 */
export function defineOp(name, run, ..._keys) {
  ops.set(name, run);
}

/** Has Go send an op's bundle, unless it is here. @param {string} name */
export function requireOp(name) {
  const op = ops.get(name);
  if (op) return op;
  const [bundle] = name.split(".");
  if (opNames().some((each) => each.startsWith(`${bundle}.`))) throw new Error(`there is no op ${name}`);
  throw new Need({ bundle });
}

/** @param {go.script.Request} request @param {Node[]} nodes */
export function runOp({ op, args, ref }, ...nodes) {
  return requireOp(op)({ ref, .../** @type {object} */ (args) }, ...nodes);
}

export function opNames() {
  return [...ops.keys()];
}

/** What a bundle gives to the core, which then need not carry it. @type {Partial<Extensions>} */
export const extensions = {};

/** Has Go send the bundle, unless it is here. @template {keyof Extensions} Bundle @param {Bundle} bundle */
export function extension(bundle) {
  const given = extensions[bundle];
  if (!given) throw new Need({ bundle });
  return given;
}
