import * as monaco from "monaco-editor";

// The editor runs without its worker, which only serves suggestions and diffs.
window.MonacoEnvironment = { getWorker: () => new Worker(URL.createObjectURL(new Blob([]))) };
document.getElementById("app").innerHTML = ["modern", "classic", "locked"]
  .map((id) => `<div id="${id}" style="height: 200px; border: 1px solid"></div>`)
  .join("");

const create = (id, options) =>
  monaco.editor.create(document.getElementById(id), { value: "old = 1\nolder = 2", language: "python", ...options });
// Monaco takes its input through an EditContext, or through a hidden textarea as older versions do.
const modern = create("modern", { editContext: true });
const classic = create("classic", { editContext: false });
const locked = create("locked", { readOnly: true });

window.state = () => ({ modern: modern.getValue(), classic: classic.getValue(), locked: locked.getValue() });
