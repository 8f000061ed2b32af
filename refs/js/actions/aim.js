// Finds the point at which a person's pointer would reach an element, or says what is in the way.

/** @typedef {{x: number, y: number}} Point */

/** @type {ScrollLogicalPosition[]} */
const ALIGNMENTS = ["center", "end", "start"];
/** Where to try within a box, as fractions of its size, the middle first. */
const TRIAL_SPOTS = [0.5, 0.25, 0.75, 0.04, 0.96].flatMap((x) => [0.5, 0.15, 0.85].map((y) => ({ x, y })));

/**
 * @typedef {object} AimRequest
 * @property {number} ref
 * @property {Point} [offset] from the element's top left corner
 * @property {Point} [at] a point in the viewport, which rules out scrolling
 * @property {boolean} [evenIfDisabled]
 * @property {boolean} [middle] do not steer clear of the controls inside it
 * @property {boolean} [guard] watch where the coming press lands
 */

ops.aim = async (/** @type {AimRequest} */ request) => {
  const element = elementOf(request.ref);
  return commitAim(element, await aimAt(element, request), request);
};

/** The same checks, for the usual element that needs neither waiting nor scrolling. @param {AimRequest} request */
function aimAtOnce(request) {
  const element = elementOf(request.ref);
  const ready = surfaceOf(element) === element && isVisible(element) && !isDisabled(element) && !motionOf(element);
  const point = ready && trySpots(element, element, request).point;
  return point ? commitAim(element, point, request) : undefined;
}

/** @param {Element} element @param {Point} point @param {AimRequest} request */
function commitAim(element, point, { guard }) {
  markActedOn(element);
  if (guard) guardPress(element, point);
  return point;
}

/** @param {Element} element @param {Omit<AimRequest, "ref">} [request] @returns {Promise<Point>} */
async function aimAt(element, { offset, at, evenIfDisabled, middle } = {}) {
  const surface = element instanceof HTMLAreaElement ? imageOf(element) : surfaceOf(element);
  if (element instanceof HTMLOptionElement && !element.getClientRects().length) {
    throw new Refusal("not_clickable", "is drawn by the browser, not the page", { element, lasting: true, hint: "tabwire select TARGET VALUE" });
  }
  if (!isVisible(surface)) throw new Refusal("not_visible", "is not visible", { element });
  if (!evenIfDisabled && isDisabled(element)) throw new Refusal("disabled", "is disabled", { element });
  if (at) return at;
  if (await isMoving(surface)) throw new Refusal("moving", "is still moving", { element });

  const first = trySpots(element, surface, { offset, middle });
  if (first.point) return first.point;
  const restoreScroll = rememberScroll(surface);
  let { cover } = first;
  for (const block of ALIGNMENTS) {
    surface.scrollIntoView({ block, inline: block === "center" ? "nearest" : "center", behavior: "instant" });
    const trial = trySpots(element, surface, { offset, middle });
    cover ??= trial.cover;
    if (!trial.point) continue;
    // The page answers a scroll at its next frame, as with a header that slides in.
    await nextFrame();
    if (frameOwners.size) await nextFrame();
    // A virtual list answers by dealing its nodes out anew. The row is in view now, so the scroll stays.
    if (isRendered(surface) && needsNewRef({ element, control: describe(element) })) throw giveUpOn(element);
    if (motionOf(surface) === "arriving") throw new Refusal("moving", "is still moving", { element });
    const { point } = trySpots(element, surface, { offset, middle });
    if (point) return point;
  }
  restoreScroll();
  throw obstruction(element, cover);
}

/** @param {HTMLAreaElement} area */
function imageOf(area) {
  return rootOf(area).querySelector(`img[usemap="#${CSS.escape(area.closest("map")?.name ?? "")}"]`) ?? area;
}

/**
 * @param {Element} element @param {Element} surface @param {{offset?: Point, middle?: boolean}} how
 * @returns {{point?: Point, cover?: Element}}
 */
function trySpots(element, surface, { offset, middle }) {
  let cover;
  let onInnerControl;
  for (const point of spotsOn(element, surface, offset)) {
    const hit = elementAt(point.x, point.y);
    if (!hit) continue;
    if (!reaches(element, hit)) cover ??= hit;
    else if (offset || middle || !isInnerControl(element, hit)) return { point };
    else onInnerControl ??= point;
  }
  // What has no free spot is a mere wrapper, and is pressed through its control. A label is never pressed on its link.
  return onInnerControl && surface === element && !cover ? { point: onInnerControl } : { cover };
}

/** @param {Element} element @param {Element} surface @param {Point} [offset] @returns {Generator<Point>} */
function* spotsOn(element, surface, offset) {
  const whole = surface.getBoundingClientRect();
  if (element instanceof HTMLAreaElement) {
    const numbers = element.coords.split(/[\s,]+/).map(Number).slice(0, element.shape === "circle" ? 2 : undefined);
    /** @param {number} axis */
    const mean = (axis) => numbers.reduce((sum, n, i) => sum + (i % 2 === axis ? n : 0), 0) / (numbers.length / 2);
    offset = { x: mean(0), y: mean(1) };
  }
  if (offset) {
    yield { x: whole.left + offset.x, y: whole.top + offset.y };
    return;
  }
  for (const box of boxesOf(surface).filter(inViewport).slice(0, 4)) {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    for (const { x, y } of TRIAL_SPOTS) yield { x: left + width * x, y: top + height * y };
  }
}

/** Whether a press on hit operates the element: it is inside it, or in its label. @param {Element} element @param {Element | null} hit */
function reaches(element, hit) {
  if (pressesThrough(element, hit)) return true;
  const surface = surfaceOf(element);
  return closestDrawn(hit, (each) => each === element || each === surface || (each instanceof HTMLLabelElement && each.control === element) ||
    (element instanceof HTMLLabelElement && element.control === each)) !== null;
}

/** Whether hit belongs to another control that lies within the element or its label. @param {Element} element @param {Element} hit */
function isInnerControl(element, hit) {
  const nearest = closestDrawn(hit, (each) => each === element || each instanceof HTMLLabelElement || each.matches(CONTROL_SELECTOR) || informalRoles.has(each));
  if (nearest instanceof HTMLLabelElement) return nearest !== element && nearest.control !== element && nearest.control !== null;
  return nearest !== null && nearest !== element && !holds(nearest, element);
}

/** @param {Element} element @returns {() => void} puts every scroll position around it back */
function rememberScroll(element) {
  /** @type {{box: Element, top: number, left: number}[]} */
  const positions = [];
  for (let box = drawnParent(element); box; box = drawnParent(box)) positions.push({ box, top: box.scrollTop, left: box.scrollLeft });
  return () => positions.forEach(({ box, top, left }) => box.scrollTo({ top, left, behavior: "instant" }));
}

/** Says what keeps the pointer from an element. @param {Element} element @param {Element | null} [hit] */
function obstruction(element, hit) {
  if (!hit) return new Refusal("out_of_reach", "cannot be scrolled into view", { element });
  const [modal] = modalLayers().filter((layer) => layer.matches(DIALOG_SELECTOR) || layer.querySelector(CONTROL_SELECTOR));
  let cover = modal && !holds(modal, element) ? (modal.querySelector(DIALOG_SELECTOR) ?? modal) : undefined;
  if (!modal && closestDrawn(element, (each) => each.hasAttribute("inert"))) return new Refusal("out_of_reach", "is inert", { element });
  if (!cover && holds(hit, element)) {
    const why = styleOf(element).pointerEvents === "none" ? "ignores the pointer" : "is cut off or inert";
    return new Refusal("out_of_reach", why, { element });
  }
  // The whole banner says more than the paragraph of it that happens to lie here.
  for (let box = /** @type {Element | null} */ (hit); !modal && box && !holds(box, element); box = drawnParent(box)) {
    if (box === hit || styleOf(box).position !== "static") cover = box;
  }
  cover ??= hit;
  const offers = [...cover.querySelectorAll("button, [role=button], input[type=submit]")].filter(isVisible).slice(0, 4);
  return new Refusal("covered", "is covered by", { element, other: cover, offers });
}
