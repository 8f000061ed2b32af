// Hides secrets for the moment in which a picture or a PDF is made.

/** How to hide each text that drawnTexts gave. @type {(() => void)[]} */
let veilers = [];
/** @type {(() => void)[]} */
const unveilers = [];

ops.drawnTexts = () => {
  /** @type {[string, () => void][]} */
  const drawn = [[document.title, veilTitle]];
  for (const element of queryAll("body *:not(script, style), body")) {
    if (!(element instanceof HTMLElement || element instanceof SVGElement)) continue;
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    const text = isField ? element.value : [...element.childNodes].map((node) => (node instanceof Text ? node.data : "")).join("");
    if (isSecret(element)) veilText(element);
    else if (text.trim()) drawn.push([text, () => veilText(element)]);
    if (element instanceof HTMLAnchorElement && element.href) drawn.push([element.href, () => veilLink(element)]);
  }
  veilers = drawn.map(([, veil]) => veil);
  return { texts: drawn.map(([text]) => text), frames: visibleFrames().map(frameIdOf) };
};

ops.veil = (/** @type {{secret: number[]}} */ { secret }) => {
  for (const index of secret) veilers[index]();
  veilers = [];
};

ops.unveil = () => {
  for (const unveil of unveilers.splice(0).reverse()) unveil();
};

/** Goes through the style object, which a content security policy allows. @param {HTMLElement | SVGElement} element */
function veilText(element) {
  if (element.matches("input[type=password]")) return;
  const own = element.getAttribute("style");
  element.style.setProperty("-webkit-text-security", "disc", "important");
  unveilers.push(() => {
    element.style.cssText = own ?? "";
    if (own === null && element.getAttribute("style") === "") element.removeAttribute("style");
  });
}

/** @param {HTMLAnchorElement} link */
function veilLink(link) {
  const own = link.getAttribute("href") ?? "";
  link.setAttribute("href", "about:blank");
  unveilers.push(() => link.setAttribute("href", own));
}

function veilTitle() {
  const own = document.title;
  document.title = "***";
  unveilers.push(() => (document.title = own));
}
