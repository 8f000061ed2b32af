// Names a page's controls by their place in the markup, which a translation leaves alone. tabwire reads none of this.

window.controls = {
  /** @param {Element} element @returns {string} */
  pathOf(element) {
    const parent = element.parentElement;
    return parent ? `${this.pathOf(parent)} > ${element.localName}:nth-child(${[...parent.children].indexOf(element) + 1})` : "html";
  },
  list() {
    const selector = "a[href], button, input, select, textarea, summary, [role=button], [role=combobox], [role=menu]";
    return [...document.querySelectorAll(selector)]
      .filter((each) => each.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && each.getBoundingClientRect().width > 1 && !each.closest("[aria-hidden=true]"))
      .map((each) => ({ path: this.pathOf(each), href: each.getAttribute("href") ?? "", shared: each.closest("#navbar, .page-footer, .secondary-nav") !== null }));
  },
  /** @param {string} path */
  remove(path) {
    const [element, gap] = [document.querySelector(path), document.createComment("")];
    element.replaceWith(gap);
    this.restore = () => gap.replaceWith(element);
  },
};
