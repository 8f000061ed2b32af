// Shows a page, and changes it as a redesign would. The same seed gives the same changes.
//
// In a page, each possible target has data-reword (other wordings of it) and data-alike (labels of other controls
// that resemble it), and stands in a data-unit together with its label. tabwire reads none of these.

let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const pick = (list) => list[Math.floor(random() * list.length)];
const all = (selector, root = document.body) => [...root.querySelectorAll(selector)];
const target = () => document.querySelector("[data-truth]");
const unitOf = (element) => element.closest("[data-unit]") ?? element;
const rowOf = (element) => element.closest("[data-row]");
const hash = () => Math.floor(random() * 36 ** 5).toString(36) + Math.floor(random() * 10);

function relabel(control, text) {
  const holder = control.labels?.[0] ?? (control.matches("input, select, textarea") ? unitOf(control) : control);
  const run = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT, (node) => (node.data.trim() && !node.parentElement.closest("option") ? 1 : 3)).nextNode();
  const attribute = ["aria-label", "title", "placeholder"].find((name) => control.hasAttribute(name));
  if (control.matches("[type=submit][value]")) control.value = text;
  else if (attribute && !control.labels?.length) control.setAttribute(attribute, text);
  else run.data = text;
}

// A copy is another element to the page's own code, so it has other ids, names and links.
function copyOf(element) {
  const copy = element.cloneNode(true);
  const suffix = pick(["-alt", "-extra", "-b"]);
  for (const each of [copy, ...all("*", copy)]) {
    each.removeAttribute("data-truth");
    for (const name of ["id", "for", "name", "href", ...(rowOf(element) ? [] : ["data-testid"])]) {
      if (each.hasAttribute(name) && each.getAttribute(name) !== "#") each.setAttribute(name, each.getAttribute(name) + suffix);
    }
  }
  return copy;
}

const controlIn = (unit) => (unit.matches("[data-reword]") ? unit : unit.querySelector("[data-reword]"));

function lookAlikeControl(control) {
  const unit = unitOf(control);
  const copy = copyOf(unit);
  unit[pick(["before", "after"])](copy);
  relabel(controlIn(copy), pick(control.dataset.alike.split("|")));
  return controlIn(copy);
}

function lookAlikeRow(row) {
  const copy = copyOf(row);
  const key = copy.querySelector("[data-key]");
  key.textContent = pick([`${key.textContent} XL`, `${key.textContent}2`, `Old ${key.textContent}`]);
  row[pick(["before", "after"])](copy);
}

function lookAlikeSection(section) {
  const copy = copyOf(section);
  copy.querySelector("h2, h3, legend").textContent = pick(["Second account", "Archive", "Partner offers"]);
  section[pick(["before", "after"])](copy);
}

const changes = {
  rename() {
    const names = new Map();
    const renamed = (name) => names.get(name) ?? names.set(name, pick([`css-${hash()}`, `_${hash()}`, `ui-${[...name].reverse().join("")}`])).get(name);
    for (const each of all("*")) {
      if (each.className) each.className = [...each.classList].map(renamed).join(" ");
      for (const name of ["id", "for", "aria-labelledby"]) if (each.hasAttribute(name)) each.setAttribute(name, renamed(each.getAttribute(name)));
    }
  },
  wrap() {
    for (const each of [target(), ...all("*").filter(() => random() < 0.25)]) {
      if (!each || each.matches("tr, td, th, tbody, thead, li, option, legend, summary")) continue;
      const wrapper = document.createElement(getComputedStyle(each).display.startsWith("inline") ? "span" : "div");
      each.replaceWith(wrapper);
      wrapper.append(each);
    }
  },
  move() {
    const moved = rowOf(target()) ?? unitOf(target());
    const section = moved.closest("[data-section]");
    const isShared = all("[data-reword]").filter((each) => each.dataset.reword === target().dataset.reword).length > 1;
    const heading = section?.querySelector("h2, h3, legend");
    if (rowOf(moved)) moved.parentElement[pick(["append", "prepend"])](moved);
    else if (!section || (!isShared && random() < 0.4)) document.querySelector(pick(["header", "footer"])).append(moved);
    else if (random() < 0.5) heading.after(moved);
    else section.append(moved);
  },
  reorder() {
    for (const selector of ["[data-row]", "[data-section]", "[data-unit], [data-reword]:not([data-unit] *)"]) {
      for (const each of all(selector)) {
        const other = pick([...each.parentElement.children].filter((sibling) => sibling.matches(selector)));
        other.before(each === other ? "" : each);
      }
    }
  },
  reword() {
    const { reword } = target().dataset;
    const text = pick(reword.split("|"));
    for (const each of all("[data-reword]")) if (each.dataset.reword === reword && (each === target() || rowOf(each))) relabel(each, text);
  },
  lookalike() {
    const [row, section] = [rowOf(target()), target().closest("[data-section]")];
    if (random() < 0.5 || !(row || section)) lookAlikeControl(target());
    else if (row) lookAlikeRow(row);
    else lookAlikeSection(section);
  },
  remove() {
    const control = target();
    if (random() < 0.35) {
      // Another control takes its place, with its classes and its id.
      const heir = lookAlikeControl(control);
      const label = heir.labels?.[0];
      unitOf(control).remove();
      if (control.id && !control.matches("input, select, textarea") && !label) heir.id = control.id;
    } else {
      pick([unitOf(control), rowOf(control) ?? control.closest("[data-section]") ?? unitOf(control)]).remove();
    }
  },
};

/** Shows a page with one of its targets marked, and makes the named changes. */
window.show = ({ html, seed, kinds }) => {
  state = seed;
  for (let warmUp = 0; warmUp < 5; warmUp++) random();
  document.body.innerHTML = html;
  pick(all("[data-reword]")).setAttribute("data-truth", "");
  for (const kind of kinds) changes[kind]();
};
