// Finds the elements that a TARGET names.

/**
 * @typedef {{combinator: string, selector: string, hasText?: string[], hasExactText?: string[], visible?: boolean}} Compound
 * @typedef {{engine: string, number: number, value?: string, exact?: boolean, role?: string, named?: boolean, css?: Compound[][]}} Step
 * @typedef {{point?: {x: number, y: number}, steps?: Step[], text?: string, seen?: boolean}} Locator
 */

const TEST_ID_ATTRIBUTES = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];

/** The matches of the last search, until Go says which of them it wants. @type {WeakRef<Element>[]} */
let lastMatches = [];

/**
 * Searches this document. A lone match comes back described, and with the answer to the op that Go will
 * want next, which saves the usual case two calls.
 * @param {{locator: Locator, thorough?: boolean, marking?: Marking, next?: Foresight}} args
 */
ops.find = ({ locator, thorough, marking, next }) => {
  let found = locate(locator);
  if (!found.length && thorough) {
    // A shadow root can appear without any mutation to announce it.
    if (listenersAreCurrent) unsurveyed = null;
    survey();
    if (uninspectedHosts().some((host) => host.matches(":defined"))) throw new Need({ inspection: true });
    found = locate(locator);
  }
  const byRef = locator.steps?.[0].engine === "ref";
  const framesToSearch = locator.point ? found.filter((hit) => "contentWindow" in hit) : byRef && found.length ? [] : visibleFrames();
  const frames = framesToSearch.map(frameIdOf);
  lastMatches = found.map((element) => new WeakRef(element));
  const visible = found.map(isShown);
  const lone = found.length === 1 ? found[0] : visible.indexOf(true) === visible.lastIndexOf(true) && found[visible.indexOf(true)];
  const described = lone ? { lone: present(lone), mark: markOf(lone, marking, locator) } : {};
  const foreseen = next && described.lone && !frames.length && !locator.point ? foresee(next.op, { ...next.args, ref: described.lone.ref }) : undefined;
  const layers = !lone && visible.includes(true) ? modalLayers() : [];
  const behind = layers.length ? found.map((element) => !layers.some((layer) => holds(layer, element))) : undefined;
  return { visible, behind, frames, ...described, foreseen, url: marking && location.href, knowsRef: byRef && entriesByRef.has(locator.steps?.[0].number ?? 0) };
};

/** Describes matches of the last search, with the text that tells them apart. */
ops.matches = (/** @type {{indexes: number[], marking?: Marking}} */ { indexes, marking }) => indexes.map((index) => {
  const element = lastMatches[index]?.deref();
  if (!element) throw new Refusal("detached", "a match has left the page");
  return { ...present(element), context: rowOf(element)?.key, mark: markOf(element, marking) };
});

function visibleFrames() {
  survey();
  return inDocumentOrder([...frameOwners].filter((owner) => owner.contentWindow && isVisible(owner)));
}

ops.frames = () => visibleFrames().map(frameIdOf);

/** @param {Locator} locator @returns {Element[]} */
function locate({ point, steps = [], text, seen }) {
  if (point) return [elementAt(point.x, point.y)].filter((hit) => hit !== null);
  /** @type {Element[] | undefined} */
  let found;
  for (const step of steps) {
    if (step.engine === "nth") found = [(found ?? []).at(step.number)].filter((each) => each !== undefined);
    else found = search(step, found);
  }
  return (found ?? []).filter((element) => !text || saysText(element, text, seen));
}

/** @param {Element} element @param {string} text @param {boolean} [seen] whether a person must be able to read it there */
function saysText(element, text, seen) {
  if (seen && showsPhrase(element, text)) return true;
  const role = roleOf(element);
  // A control is listed by its name, whatever can be seen of that.
  if (includesText(textOf(element), text)) return !seen || (isControl(element, role) && includesText(nameOf(element, role), text));
  return includesText(nameOf(element, role), text);
}

/** @param {Step} step @param {Element[]} [scopes] @returns {Element[]} */
function search(step, scopes) {
  const { engine, value = "" } = step;
  if (engine === "ref") return [resolveRef(step.number)].filter((element) => element !== null);
  if (engine === "xpath") return inDocumentOrder((scopes ?? [document]).flatMap((scope) => byXPath(value, scope)));
  const scopeSet = new Set(scopes);
  /** @param {Element[]} elements */
  const inScope = (elements) => (scopes ? elements.filter((each) => closestDrawn(drawnParent(each), (box) => scopeSet.has(box))) : elements);
  /** @param {Element[]} candidates @param {(element: Element) => string[]} readTexts */
  const byWords = (candidates, readTexts) => bestWorded(inScope(candidates), readTexts, step);
  switch (engine) {
    case "text":
      return inDocumentOrder(byWords(innermostWithText(value), (element) => [textOf(element)]));
    case "label":
      return inDocumentOrder(byWords(queryAll(`${CONTROL_SELECTOR}, [aria-label], [aria-labelledby], output, meter, progress`), labelsOf));
    case "placeholder":
      return inDocumentOrder(byWords(queryAll("[placeholder], [aria-placeholder]"), (element) => [placeholderOf(element)]));
    case "testid":
      return inDocumentOrder(inScope(queryAll(TEST_ID_ATTRIBUTES.map((name) => `[${name}="${CSS.escape(value)}"]`).join())));
    case "role": {
      const candidates = queryAll(CONTROL_ROLES.has(step.role ?? "") ? `${CONTROL_SELECTOR}, area, [role]` : "*")
        .filter((element) => roleOf(element) === step.role || informalRoles.get(element) === step.role);
      return inDocumentOrder(step.named ? byWords(candidates, namesOf) : inScope(candidates));
    }
    default:
      return inDocumentOrder(inScope(byCSS(step)));
  }
}

/**
 * Those whose text is the wanted one. Failing any that a person can see, those that contain it, in any letter case.
 * @param {Element[]} candidates @param {(element: Element) => string[]} readTexts @param {Step} step
 */
function bestWorded(candidates, readTexts, { value = "", exact }) {
  const wanted = wording(value);
  const texts = new Map(candidates.map((element) => [element, readTexts(element).map(wording)]));
  /** @param {(text: string) => boolean} test */
  const passing = (test) => candidates.filter((element) => texts.get(element)?.some(test));
  if (exact) {
    // A style sheet may draw the words in another case than the markup has them.
    const same = passing((text) => text === wanted);
    return same.length ? same : passing((text) => text.toLowerCase() === wanted.toLowerCase()).filter((element) => styleOf(element).textTransform !== "none");
  }
  const whole = passing((text) => text.toLowerCase().replace(/\s*[:*]+$/, "") === wanted.toLowerCase());
  return whole.some(isShown) ? whole : passing((text) => includesText(text, wanted));
}

/** @param {Element} element */
function namesOf(element) {
  const role = roleOf(element);
  const name = nameOf(element, role);
  return informalRoles.has(element) || !name ? [name, describe(element, role).name] : [name];
}

/** @param {Element} element */
function labelsOf(element) {
  const role = roleOf(element);
  const own = tiedLabels(element).map((label) => contentName(label, { subject: element }));
  const texts = [...own, statedName(element, { subject: element })].filter((text) => text.trim());
  // A person reads the text beside a field as its label, whether or not the markup ties them.
  if (texts.length || !(FIELD_ROLES.has(role) || isStyledInput(element))) return texts;
  const name = nameOf(element, role);
  return name ? [name, untiedLabel(element, name)].filter(Boolean) : [nearbyLabel(element)];
}

/** The smallest elements that contain a text, each raised to the control that it labels. @param {string} text */
function innermostWithText(text) {
  /** @param {string} words */
  const condense = (words) => words.replace(/[\s\u200b]+/g, "").toLowerCase();
  const dense = condense(text);
  // In all other elements, textContent is the text that is drawn.
  const irregular = allRoots().length > 1 ? undefined : withAncestors(["input", "textarea", ...NEVER_DRAWN].flatMap(allOfTag));
  /** @type {Element[]} */
  const found = [];
  /** Returns the text inside without white space, or null once a match has been found there. @param {Element} element @returns {string | null} */
  const visit = (element) => {
    if (NEVER_DRAWN.has(element.localName) || element.localName === "textarea") return "";
    let inside = element instanceof HTMLInputElement && roleOf(element) === "button" ? element.value : "";
    let matchedBelow = false;
    const whole = irregular && !irregular.has(element) ? condense(element.textContent ?? "") : undefined;
    if (whole !== undefined && !(element.firstElementChild && whole.includes(dense))) {
      inside = whole;
    } else {
      for (const child of drawnChildren(element)) {
        const part = child instanceof Element ? visit(child) : child instanceof Text ? child.data : "";
        if (part === null) matchedBelow = true;
        inside += part ?? "\0";
      }
      inside = condense(inside);
    }
    if (inside.includes(dense)) found.push(element);
    else if (!matchedBelow) return inside.length > 4 * dense.length ? `${inside.slice(0, dense.length)}\0${inside.slice(-dense.length)}` : inside;
    return null;
  };
  if (document.body) visit(document.body);
  return found.map((element) => {
    const drawn = element instanceof HTMLSlotElement ? (drawnParent(element) ?? element) : element;
    const control = closestDrawn(drawn, (each) => each.matches(CONTROL_SELECTOR) || informalRoles.has(each));
    return control && textOf(control) === textOf(drawn) ? control : drawn;
  });
}

/** @param {string} path @param {Node} scope */
function byXPath(path, scope) {
  try {
    const relative = scope !== document && path.startsWith("/") ? `.${path}` : path;
    // XPath knows no shadow roots, so each one's children are searched as if they were documents.
    const inShadows = scope === document && path.startsWith("//") ? allRoots().slice(1).flatMap((root) => [...root.children]) : [];
    const searches = [{ from: scope, expression: relative }, ...inShadows.map((from) => ({ from, expression: `descendant-or-self::${path.slice(2)}` }))];
    return searches.flatMap(({ from, expression }) => {
      const result = document.evaluate(expression, from, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      const nodes = Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i));
      return nodes.flatMap((node) => (node instanceof Element ? node : (node?.parentElement ?? [])));
    });
  } catch {
    throw new Refusal("bad_target", `${JSON.stringify(path)} is not an XPath that selects elements`, { lasting: true });
  }
}

/** @param {Step} step */
function byCSS({ value = "", css = [] }) {
  try {
    const plain = css.flat().every((compound) => !compound.hasText && !compound.hasExactText && !compound.visible);
    if (plain && allRoots().length === 1) return [...document.querySelectorAll(value)];
    return css.flatMap((chain) => queryAll(chain[chain.length - 1].selector).filter((element) => matchesChain(element, chain, chain.length - 1)));
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    throw new Refusal("bad_target", `${JSON.stringify(value)} is not valid CSS`, { lasting: true, hint: "to search by words, put text= before them" });
  }
}

/** @param {Element} element @param {Compound[]} chain @param {number} index @returns {boolean} */
function matchesChain(element, chain, index) {
  const { selector, combinator, hasText = [], hasExactText = [], visible } = chain[index];
  if (!element.matches(selector) || (visible && !(isVisible(element) && isShown(element)))) return false;
  if (hasText.length && (NEVER_DRAWN.has(element.localName) || !hasText.every((text) => includesText(textOf(element), text)))) return false;
  if (!hasExactText.every((text) => hasRun(element, squeeze(text)))) return false;
  if (index === 0) return true;
  /** @param {Element} each */
  const step = (each) => (combinator === "+" || combinator === "~" ? each.previousElementSibling : parentOrHost(each));
  for (let other = step(element); other; other = step(other)) {
    if (matchesChain(other, chain, index - 1)) return true;
    if (combinator === "+" || combinator === ">") break;
  }
  return false;
}

/** Without duplicates, and with a shadow root's content where its host stands. @template {Element} T @param {T[]} elements */
function inDocumentOrder(elements) {
  /** @param {Element} element @returns {Element[]} */
  const hosts = (element) => {
    const root = element.getRootNode();
    return root instanceof ShadowRoot ? [...hosts(root.host), element] : [element];
  };
  const unique = [...new Set(elements)];
  if (shadowRoots.size === 0 && unique.length > 500) return unique;
  return unique.map((element) => ({ element, path: hosts(element) })).sort((a, b) => {
    const level = a.path.findIndex((each, i) => each !== b.path[i]);
    if (level < 0 || !b.path[level]) return a.path.length - b.path.length;
    return a.path[level].compareDocumentPosition(b.path[level]) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  }).map(({ element }) => element);
}
