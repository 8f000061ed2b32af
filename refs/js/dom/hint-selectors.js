// The hints of hints.js that a page is searched for.

/** @param {string} words @param {string[]} [attributes] */
function containing(words, attributes = ["class"]) {
  return words.split(" ").flatMap((word) => attributes.map((name) => `[${name}*=${word} i]`)).join();
}

export const HINTED = {
  busy: containing("spinner skeleton"),
  pager: `${containing("pagina", ["class", "id", "aria-label"])}, ${containing("pager paging")}`,
  otherSequence: containing("carousel swiper slick slider slideshow calendar datepicker player"),
  consent: containing("cookie consent gdpr", ["class", "id", "aria-label"]),
};
