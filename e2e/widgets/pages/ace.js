import ace from "ace-builds";
import "ace-builds/src-noconflict/mode-python.js";

document.getElementById("app").innerHTML = ["editor", "locked"].map((id) => `<div id="${id}" style="height: 200px"></div>`).join("<hr>");

const create = (id, options) => ace.edit(id, { value: "old = 1\nolder = 2", mode: "ace/mode/python", ...options });
const editor = create("editor");
const locked = create("locked", { readOnly: true });

window.state = () => ({ editor: editor.getValue(), locked: locked.getValue() });
