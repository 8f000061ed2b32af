// An element's markup and attributes, without our stamps and without secrets.

const MAIN_ATTRIBUTES = ["id", "name", "type", "href", "src", "alt", "title", "class", "for", "data-testid"];

/** @param {Element} element @param {string} name */
function attributeOf(element, name) {
  const value = element.getAttribute(name);
  if (value && name.toLowerCase() === "value" && isSecret(element)) return "***";
  return value;
}

ops.attribute = (/** @type {{ref: number, name: string}} */ { ref, name }) => {
  const element = elementOf(ref);
  return { value: attributeOf(element, name), names: element.getAttributeNames().filter((each) => each !== "data-ref" || pageUsesDataRef) };
};

ops.html = (/** @type {{ref?: number, inner?: boolean}} */ { ref, inner }) => {
  const element = ref ? elementOf(ref) : document.documentElement;
  const roots = allRoots().filter((root) => root instanceof ShadowRoot);
  const content = element.getHTML({ shadowRoots: roots });
  // A copy in a document without a window is inert: it loads nothing and runs no constructor.
  const shell = document.implementation.createHTMLDocument("").importNode(element).outerHTML;
  const tagEnd = shell.lastIndexOf("</");
  let html = inner ? content : tagEnd < 0 || !shell.endsWith(`</${element.localName}>`) ? shell : shell.slice(0, tagEnd) + content + shell.slice(tagEnd);
  for (const field of queryAll("input[value]").filter(isSecret)) {
    html = html.replaceAll(field.outerHTML, () => field.outerHTML.replace(/ value="[^"]+"/, ' value="***"'));
  }
  return pageUsesDataRef ? html : html.replace(/ data-ref="e\d+"/g, "");
};

ops.details = (/** @type {{refs: number[]}} */ { refs }) => refs.map(elementOf).map((element) => ({
  tag: element.localName,
  text: clip(textOf(element, EXCERPT_LIMIT), EXCERPT_LIMIT),
  attributes: Object.fromEntries(MAIN_ATTRIBUTES.flatMap((name) => {
    const value = attributeOf(element, name);
    return value ? [[name, clip(value, name === "class" ? 60 : 300)]] : [];
  })),
}));
