// The two ways in which an op ends without a value.

/** An expected failure. Go words it as "<element> <reason> <other>". */
export class OpError {
  /**
   * @param {string} code
   * @param {string} reason
   * @param {object} [about]
   * @param {Element} [about.element]
   * @param {Element} [about.other]
   * @param {Element[]} [about.offers] controls that may be the way forward
   * @param {boolean} [about.lasting] whether waiting cannot help
   * @param {string} [about.hint]
   * @param {boolean} [about.intercepted] whether a guard kept the input from the page
   * @param {boolean} [about.releaseHeld] whether the element got a press, and is still owed its release
   */
  constructor(code, reason, about = {}) {
    this.code = code;
    this.reason = reason;
    this.about = about;
  }
}

/** Stops an op that needs what only Go can give. Go supplies it and calls the op again, so the op must not have done anything yet. */
export class Need {
  /** @param {go.refs.Need} what */
  constructor(what) {
    this.what = what;
  }
}
