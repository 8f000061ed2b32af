import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { baseKeymap } from "prosemirror-commands";
import { inputRules, smartQuotes } from "prosemirror-inputrules";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import "prosemirror-view/style/prosemirror.css";
import Quill from "quill";
import "quill/dist/quill.snow.css";

document.getElementById("app").innerHTML = `
  <div id="prosemirror"></div><hr>
  <div id="lexical" contenteditable role="textbox" aria-label="Lexical" style="white-space: pre-wrap"></div><hr>
  <div id="quill"></div><hr>
  <div id="plain" contenteditable><p>Old</p><p>text</p></div>`;

const paragraphs = ["Old", "text"];

const prosemirror = new EditorView(document.getElementById("prosemirror"), {
  state: EditorState.create({
    doc: schema.node("doc", null, paragraphs.map((text) => schema.node("paragraph", null, schema.text(text)))),
    plugins: [keymap(baseKeymap), inputRules({ rules: smartQuotes })],
  }),
});

const lexical = createEditor({ onError: reportError });
lexical.setRootElement(document.getElementById("lexical"));
registerRichText(lexical);
lexical.update(() => $getRoot().append(...paragraphs.map((text) => $createParagraphNode().append($createTextNode(text)))));

const quill = new Quill("#quill", { theme: "snow" });
quill.setText(paragraphs.join("\n"));

window.state = () => ({
  prosemirror: prosemirror.state.doc.textBetween(0, prosemirror.state.doc.content.size, "\n", "\n"),
  lexical: lexical.read(() => $getRoot().getChildren().map((block) => block.getTextContent()).join("\n")),
  quill: quill.getText().slice(0, -1),
});
