import { python } from "@codemirror/lang-python";
import { basicSetup, EditorView } from "codemirror";
import CodeMirror5 from "codemirror5";
import "codemirror5/addon/edit/closebrackets.js";
import "codemirror5/lib/codemirror.css";
import "codemirror5/mode/python/python.js";

document.getElementById("app").innerHTML = `<div id="six"></div><hr><div id="five"></div><hr><div id="locked"></div><hr><div id="viewer"></div>`;

const doc = "old = 1\nolder = 2";
const six = new EditorView({
  parent: document.getElementById("six"),
  doc,
  extensions: [basicSetup, python(), EditorView.theme({ "&": { height: "200px" } })],
});
const five = CodeMirror5(document.getElementById("five"), { value: doc, mode: "python", lineNumbers: true, autoCloseBrackets: true });
const locked = CodeMirror5(document.getElementById("locked"), { value: doc, readOnly: true });
new EditorView({ parent: document.getElementById("viewer"), doc: "shown = 1", extensions: [EditorView.editable.of(false)] });

window.state = () => ({ six: six.state.doc.toString(), five: five.getValue(), locked: locked.getValue() });
