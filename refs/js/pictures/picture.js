// Gets the page ready for a picture, and says where things lie in it.

/** Undoes the scrolling that a picture needed. @type {(() => void)[]} */
const scrollsToUndo = [];

ops.stage = () => {
  const root = document.scrollingElement ?? document.documentElement;
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  const scroller = closestDrawn(middle, (box) => box !== root && /auto|scroll/.test(getComputedStyle(box).overflowY) && overflows(box));
  const scrollsInside = scroller !== null && root.scrollHeight <= innerHeight;
  return { width: innerWidth, height: innerHeight, density: devicePixelRatio, hidden: document.hidden, scrollsInside };
};

/** Notes the scroll positions around a frame, which scrolling to an element inside it will change. */
ops.holdScroll = (/** @type {{frame: string}} */ { frame }) => void scrollsToUndo.push(rememberScroll(ownerOf(frame)));

ops.undoScroll = () => scrollsToUndo.splice(0).reverse().forEach((undo) => undo());

/** Scrolls an element into view, unless all of it is. */
ops.bringIntoPicture = async (/** @type {OfElement} */ { ref }) => {
  const element = surfaceOf(elementOf(ref));
  if (!isVisible(element)) throw new Refusal("not_visible", "is not visible", { element });
  const { width, height, top, left, bottom, right } = element.getBoundingClientRect();
  const shown = unclippedPart(element);
  const whole = shown.width >= width - 1 && shown.height >= height - 1 && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  if (whole && window === window.top) return;
  scrollsToUndo.push(rememberScroll(element));
  // The middle is clear of pinned headers.
  element.scrollIntoView({ block: height < innerHeight ? "center" : "start", inline: "nearest", behavior: "instant" });
  await nextFrame();
  await nextFrame();
};

/** The part of an element, or of a frame's owner, that the boxes around it let show. */
ops.unclipped = (/** @type {{ref?: number, frame?: string}} */ { ref = 0, frame }) => {
  const { left, top, right, bottom } = unclippedPart(frame ? ownerOf(frame) : surfaceOf(elementOf(ref)));
  return [{ x: left, y: top }, { x: right, y: bottom }];
};

/** @param {Element} element */
function unclippedPart(element) {
  const own = element.getBoundingClientRect();
  let { left, top, right, bottom } = own.width * own.height > 0 ? own : (boxesOf(element)[0] ?? own);
  let { position } = getComputedStyle(element);
  for (let box = drawnParent(element); box && box !== document.documentElement && position !== "fixed"; box = drawnParent(box)) {
    const style = getComputedStyle(box);
    if (position === "absolute" && style.position === "static") continue;
    position = style.position;
    // The body's overflow is the viewport's, unless the root has one of its own.
    if (style.overflow === "visible" || /^(inline|contents)$/.test(style.display)) continue;
    if (box === document.body && getComputedStyle(document.documentElement).overflow === "visible") continue;
    const edge = box.getBoundingClientRect();
    [left, top, right, bottom] = [Math.max(left, edge.left), Math.max(top, edge.top), Math.min(right, edge.right), Math.min(bottom, edge.bottom)];
  }
  return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
}

/** The corners of those refs that are this document's and that a picture would show, two points for each. */
ops.pictured = (/** @type {{refs: number[]}} */ { refs }) => {
  const found = refs.flatMap((ref) => {
    const element = entriesByRef.get(ref)?.element.deref();
    if (!element?.isConnected) return [];
    const surface = surfaceOf(element);
    const box = unclippedPart(surface);
    const covered = inViewport(box) && !trySpots(element, surface, {}).point && !isDisabled(element);
    return box.width * box.height > 0 && !covered ? [{ ref, box }] : [];
  });
  const corners = found.flatMap(({ box }) => [{ x: box.left, y: box.top }, { x: box.right, y: box.bottom }]);
  return { refs: found.map(({ ref }) => ref), corners, frames: visibleFrames().map(frameIdOf) };
};
