import "bootstrap";
import ltr from "bootstrap/dist/css/bootstrap.min.css" with { type: "text" };
import rtl from "bootstrap/dist/css/bootstrap.rtl.min.css" with { type: "text" };
import { dir } from "../explorer-app.js";
import { each, explore, imperative, labelled } from "../explorer.jsx";

document.head.append(Object.assign(document.createElement("style"), { textContent: { ltr, rtl }[dir] }));

/** A native field, heard at this event, whose value is this property. */
const native = (markup, event, property = "value") => imperative(markup, (box, { changed }) => {
  const field = box.querySelector("input, textarea, select");
  field.addEventListener(event, changed);
  return { get: () => field[property], put: (value) => (field[property] = value) };
});

/** Options or boxes, of which those with this property are chosen. */
const several = (markup, property, single) => imperative(markup, (box, { changed }) => {
  const parts = [...box.querySelectorAll("input, option")];
  const chosen = () => parts.filter((part) => part[property]).map((part) => part.value);
  box.addEventListener("change", changed);
  return { get: () => (single ? chosen()[0] : chosen()), put: (value) => parts.forEach((part) => (part[property] = [value].flat().includes(part.value))) };
});

const select = (attributes) => (c) => labelled(`<select class="form-select" ${attributes}>${each(c.options, (name) => `<option>${name}</option>`)}</select>`)(c);
const buttons = (type) => ({ id, label, options }) => `<div class="btn-group" role="group" aria-label="${label}">${each(options, (name, index) => `
  <input type="${type}" class="btn-check" name="${id}" id="${id}${index}" value="${name}"><label class="btn btn-outline-primary" for="${id}${index}">${name}</label>`)}</div>`;

explore({
  input: ["text", native(labelled(`<input class="form-control">`), "input")],
  floating: ["text", native(({ id, label }) => `<div class="form-floating"><textarea class="form-control" id="${id}" placeholder=" "></textarea><label for="${id}">${label}</label></div>`, "change")],
  number: ["number", native(labelled(`<input class="form-control" type="number" step="any">`), "change", "valueAsNumber")],
  range: ["slider", native(labelled(`<input class="form-range" type="range">`), "change", "valueAsNumber")],
  date: ["date", native(labelled(`<input class="form-control" type="date">`), "change")],
  switch: ["toggle", native(({ id, label }) => `<div class="form-check form-switch">
    <input class="form-check-input" type="checkbox" role="switch" id="${id}"><label class="form-check-label" for="${id}">${label}</label></div>`, "change", "checked")],
  select: ["choice", native(select(""), "change")],
  multiSelect: ["choices", several(select("multiple"), "selected")],
  radioButtons: ["radio", several(buttons("radio"), "checked", true)],
  checkButtons: ["checkboxes", several(buttons("checkbox"), "checked")],
  dropdown: ["menu", (c) => (
    <div className="dropdown">
      <button className="btn btn-secondary dropdown-toggle" data-bs-toggle="dropdown" aria-expanded="false">{c.label}</button>
      <ul className="dropdown-menu">{c.options.map((name) => <li key={name}><button className="dropdown-item" onClick={() => c.set(name)}>{name}</button></li>)}</ul>
    </div>
  )],
  button: ["button", (c) => <button className="btn btn-primary" onClick={() => c.set(c.value + 1)}>{c.label}</button>],
});
