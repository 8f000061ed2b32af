// An element's markup and attributes, without our stamps and without secrets.

import { defineOp } from "../base/ops.js";
import { clip } from "../base/strings.js";
import { allRoots, queryAll } from "../dom/queries.js";
import { isSecret } from "../dom/secrets.js";
import { textOf } from "../dom/text.js";
import { elementOf } from "../model/refs.js";
import { isStamp, withoutStamps } from "./stamps.js";
import { EXCERPT_LIMIT } from "./state.js";

const MAIN_ATTRIBUTES = ["id", "name", "type", "href", "src", "alt", "title", "class", "for", "data-testid"];

/** @param {Element} element @param {string} name */
function attributeOf(element, name) {
  const value = element.getAttribute(name);
  if (value && name.toLowerCase() === "value" && isSecret(element)) return "***";
  return value;
}

defineOp("query.attribute", ({ ref, name }) => {
  const element = elementOf(ref);
  return { value: attributeOf(element, name), names: element.getAttributeNames().filter((each) => each !== "data-ref" || !isStamp(element.getAttribute(each))) };
});

defineOp("query.html", ({ ref, inner }) => {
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
  return withoutStamps(html);
});

defineOp("query.details", ({ refs }) => refs.map(elementOf).map((element) => ({
  tag: element.localName,
  text: clip(textOf(element, EXCERPT_LIMIT), EXCERPT_LIMIT),
  attributes: Object.fromEntries(MAIN_ATTRIBUTES.flatMap((name) => {
    const value = attributeOf(element, name);
    return value ? [[name, clip(value, name === "class" ? 60 : 300)]] : [];
  })),
})));
