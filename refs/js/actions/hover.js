// Confirms that the pointer has come to rest on an element.

/** @type {Element | undefined} */
let hoveredOnce;

ops.expectHover = (/** @type {{ref: number}} */ { ref }) => {
  const element = elementOf(ref);
  whenActionEnds(() => (hoveredOnce = undefined));
  listenDuringAction(["pointerover", "pointermove"], (/** @type {Event} */ event) => {
    if (event.isTrusted && reaches(element, /** @type {Element} */ (event.composedPath()[0]))) hoveredOnce = element;
  });
};

/** Says whether the pointer now rests on an element. */
ops.hovered = (/** @type {{ref: number, point: Point}} */ { ref, point }) => {
  const element = elementOf(ref);
  const hit = elementAt(point.x, point.y);
  // What the hover itself brings up may well lie over the element.
  // Without a doctype, a bare :hover matches only links.
  if (surfaceOf(element).matches(":is(*):hover") || hoveredOnce === element) return;
  throw reaches(element, hit) ? new Refusal("not_delivered", "did not notice the pointer", { element }) : obstruction(element, hit);
};
