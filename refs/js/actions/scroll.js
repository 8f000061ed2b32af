// Scrolling, of the page or of the box that a person would scroll.

const SCROLL_OVERLAP = 0.9; // of a screenful, so that a line at the edge is not skipped

/** @param {Element} box @param {boolean} sideways */
function canScroll(box, sideways) {
  const room = sideways ? box.scrollWidth - box.clientWidth : box.scrollHeight - box.clientHeight;
  if (room <= 1) return false;
  const axis = sideways ? "overflowX" : "overflowY";
  if (box !== document.scrollingElement) return /auto|scroll/.test(styleOf(box)[axis]);
  return [document.documentElement, document.body].every((each) => !each || !/hidden|clip/.test(styleOf(each)[axis]));
}

/** The boxes that could be meant, the likeliest first: an element's own, or a modal's, the page, and then by size. */
ops.scrollers = (/** @type {{ref?: number, sideways: boolean, most: number}} */ { ref, sideways, most }) => {
  const given = ref ? elementOf(ref) : undefined;
  const page = document.scrollingElement ?? document.documentElement;
  const layers = given ? [given] : modalLayers();
  /** @param {Element} box */
  const area = (box) => (box === page || box === given ? Infinity : box.clientWidth * box.clientHeight);
  const isPage = most === 1 && !layers.length && canScroll(page, sideways);
  const boxes = (isPage ? [page] : queryAll("*"))
    .filter((box) => canScroll(box, sideways) && (!layers.length || layers.some((layer) => holds(layer, box))) && (box === page || isVisible(box)))
    .sort((a, b) => (area(a) === area(b) ? 0 : area(b) - area(a)));
  const around = given && closestDrawn(given, (box) => box !== page && canScroll(box, sideways));
  return (boxes.length || !around ? boxes : [around]).slice(0, most).map((box) => {
    if (box !== page) informalRoles.set(box, informalRoles.get(box) ?? "scrollable");
    return box === page ? { role: "page", name: "" } : present(box);
  });
};

/**
 * Scrolls a box, or the page for no ref, and says where it then stands.
 * @param {{ref?: number, sideways: boolean, by?: number, screens?: number, to?: number}} args
 */
ops.scroll = async ({ ref, sideways, by, screens, to }) => {
  const box = ref ? elementOf(ref) : (document.scrollingElement ?? document.documentElement);
  const position = () => (sideways ? box.scrollLeft : box.scrollTop);
  const screenful = sideways ? box.clientWidth : box.clientHeight;
  const from = position();
  const changes = changeCount;
  const wanted = to ?? from + (by ?? (screens ?? 0) * screenful * SCROLL_OVERLAP);
  if (wanted !== from) {
    box.scrollTo({ [sideways ? "left" : "top"]: wanted, behavior: "instant" });
    // A virtual list draws its rows from the scroll event, which comes with the next frame.
    await nextFrame();
    await nextTask();
  }
  const room = (sideways ? box.scrollWidth : box.scrollHeight) - screenful;
  const startsAtEnd = sideways ? styleOf(box).direction === "rtl" : isReversed(box);
  const before = Math.round(startsAtEnd ? room + position() : position());
  const after = room - before > 1 ? room - before : 0;
  return { position: position(), moved: Math.round(position() - from), before, after, redrew: changeCount !== changes };
};

ops.reveal = async (/** @type {{ref: number}} */ { ref }) => {
  const element = elementOf(ref);
  if (!isVisible(surfaceOf(element))) throw new Refusal("not_visible", "is not visible", { element });
  surfaceOf(element).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  await nextFrame();
  if (!boxesOf(surfaceOf(element)).some(inViewport)) throw obstruction(element);
};
