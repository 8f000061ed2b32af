// Draws a page for e2e/explore: a column of controls, worded in the language of ?lang=.
import { useEffect, useLayoutEffect, useRef, useSyncExternalStore } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { controls, dir, locale, report, same, subscribe } from "./explorer-app.js";

const names = (type, codes) => codes.split(" ").map((code) => new Intl.DisplayNames(locale, { type }).of(code));
const labels = names("language", "fi sv da pl cs hu el tr ko vi id ms sw hi bn ta uk ro bg hr");
// Several of these names are part of another.
const countries = names("region", "NE NG GN GW GQ PG SD SS DM DO CI AT AU IS IE PE PT BR CA CL CN EG FR DE GH IN JP KE MX NZ");

const few = countries.slice(0, 4);
const KINDS = {
  text: { value: countries[12], options: countries },
  code: { value: "a = 1", options: countries },
  digits: { value: "" },
  number: { value: 12 },
  slider: { value: 40 },
  toggle: { value: false },
  radio: { value: few[1], options: few },
  checkboxes: { value: [few[0]], options: few },
  choice: { value: countries[1], options: countries },
  choices: { value: [], options: countries.slice(0, 10) },
  additions: { value: [], options: countries }, // chosen options leave the list
  tags: { value: [], options: countries },
  date: { value: "2031-06-15" },
  calendar: { value: "2031-06-15" },
  order: { value: few, options: few },
  tabs: { value: few[0], options: few },
  menu: { value: "", options: few },
  button: { value: 0 },
};

function Control({ id, Widget }) {
  const control = useSyncExternalStore(subscribe, () => controls[id]);
  const { kind, value, message } = control;
  return (
    <div id={`control-${id}`}>
      <Widget {...control} control={control} set={(next) => report(id, next)} />
      {(kind === "menu" || kind === "button") && <p>{value}</p>}
      {message && <p role="alert" style={{ color: "crimson" }}>{message}</p>}
    </div>
  );
}

/** @param {Record<string, [kind: string, Widget: Function]>} widgets */
export function explore(widgets, Provider = ({ children }) => children) {
  Object.assign(document.documentElement, { lang: locale, dir });
  Object.entries(widgets).forEach(([id, [kind]], index) => {
    controls[id] = { id, kind, label: labels[index], message: "", saved: KINDS[kind].value, ...KINDS[kind] };
  });
  flushSync(() => createRoot(document.getElementById("app")).render(
    <Provider>
      <main style={{ display: "grid", gap: 20, width: 440, margin: "24px 120px 200px" }}>
        {Object.entries(widgets).map(([id, [, Widget]]) => <Control key={id} id={id} Widget={Widget} />)}
      </main>
    </Provider>,
  ));
}

/**
 * Wraps a widget that keeps its own value.
 * @param {(control: object) => string} markup
 * @param {(box: HTMLElement, control: object) => { get: () => unknown, put: (value: any) => void }} start
 */
export function imperative(markup, start) {
  return function Widget({ control, set }) {
    const box = useRef(null);
    const widget = useRef(null);
    const putting = useRef(false);
    useLayoutEffect(() => {
      box.current.innerHTML = markup(control);
      widget.current = start(box.current, { ...control, changed: () => putting.current || !widget.current || set(widget.current.get()) });
    }, []);
    useEffect(() => {
      putting.current = true;
      if (!same(widget.current.get(), control.value)) widget.current.put(control.value);
      putting.current = false;
    }, [control]);
    return <div ref={box} />;
  };
}

export const labelled = (field) => ({ id, label }) => `<label for="${id}">${label}</label><div>${field.replace(/^<\w+/, `$& id="${id}"`)}</div>`;
export const each = (options, markup) => options.map(markup).join("");

/** The refs that the last snapshot stamped on a control. */
window.explorer.refsOf = (id) => {
  const within = (root) => [...root.querySelectorAll("*")].flatMap((element) => [element, ...(element.shadowRoot ? within(element.shadowRoot) : [])]);
  return within(document.getElementById(`control-${id}`)).flatMap((element) => element.getAttribute("data-ref") ?? []);
};
