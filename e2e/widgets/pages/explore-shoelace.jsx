import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/shoelace.js";
import "@shoelace-style/shoelace/dist/translations/ar.js";
import "@shoelace-style/shoelace/dist/translations/de.js";
import "@shoelace-style/shoelace/dist/translations/fr.js";
import "@shoelace-style/shoelace/dist/translations/he.js";
import "@shoelace-style/shoelace/dist/translations/ja.js";
import "@shoelace-style/shoelace/dist/translations/ru.js";
import { each, explore, imperative } from "../explorer.jsx";

/** An element whose value is this property. */
const plain = (markup, event, property = "value") => imperative(markup, ({ firstElementChild: field }, { changed }) => {
  field.addEventListener(event, changed);
  return { get: () => field[property], put: (value) => (field[property] = value) };
});

/** An option's value cannot have a space, so it is its index. */
const listed = (tag, optionTag, attributes = "") => imperative(
  ({ label, options }) => `<${tag} label="${label}" ${attributes}>${each(options, (name, index) => `<${optionTag} value="${index}">${name}</${optionTag}>`)}</${tag}>`,
  ({ firstElementChild: field }, { changed, options, value: first }) => {
    const convert = (value, one) => (Array.isArray(first) ? [...value].map(one) : one(value));
    field.addEventListener("sl-change", changed);
    return { get: () => convert(field.value, (index) => options[index]), put: (value) => (field.value = convert(value, (name) => String(options.indexOf(name)))) };
  },
);

explore({
  input: ["text", plain(({ label }) => `<sl-input label="${label}" clearable></sl-input>`, "sl-input")],
  textarea: ["text", plain(({ label }) => `<sl-textarea label="${label}"></sl-textarea>`, "sl-change")],
  date: ["date", plain(({ label }) => `<sl-input type="date" label="${label}"></sl-input>`, "sl-change")],
  checkbox: ["toggle", plain(({ label }) => `<sl-checkbox>${label}</sl-checkbox>`, "sl-change", "checked")],
  switch: ["toggle", plain(({ label }) => `<sl-switch>${label}</sl-switch>`, "sl-change", "checked")],
  range: ["slider", plain(({ label }) => `<sl-range label="${label}"></sl-range>`, "sl-change")],
  radios: ["radio", listed("sl-radio-group", "sl-radio")],
  radioButtons: ["radio", listed("sl-radio-group", "sl-radio-button")],
  select: ["choice", listed("sl-select", "sl-option")],
  multiSelect: ["choices", listed("sl-select", "sl-option", "multiple")],
  dropdown: ["menu", (c) => (
    <sl-dropdown onsl-select={({ detail }) => c.set(detail.item.value)}>
      <sl-button slot="trigger" caret>{c.label}</sl-button>
      <sl-menu>{c.options.map((name) => <sl-menu-item key={name} value={name}>{name}</sl-menu-item>)}</sl-menu>
    </sl-dropdown>
  )],
  button: ["button", (c) => <sl-button onClick={() => c.set(c.value + 1)}>{c.label}</sl-button>],
});
