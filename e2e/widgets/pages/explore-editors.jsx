import { registerRichText } from "@lexical/rich-text";
import ace from "ace-builds";
import { basicSetup, EditorView as CodeView } from "codemirror";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import "prosemirror-view/style/prosemirror.css";
import Quill from "quill";
import "quill/dist/quill.snow.css";
import tinymce from "tinymce";
import "tinymce/icons/default";
import "tinymce/models/dom";
import "tinymce/skins/ui/oxide/skin.css";
import "tinymce/themes/silver";
import { dir } from "../explorer-app.js";
import { explore, imperative } from "../explorer.jsx";

const captioned = ({ label }) => `<b>${label}</b><div style="border: 1px solid; min-height: 40px"></div>`;

explore({
  tinymce: ["text", imperative(captioned, ({ lastChild: target }, { changed, label, value }) => {
    let editor;
    target.textContent = value;
    window.explorer.ready = tinymce.init({
      target, license_key: "gpl", skin: false, content_css: false, menubar: false, toolbar: "bold italic", height: 160, directionality: dir, iframe_aria_text: label,
    }).then(([made]) => (editor = made).on("input change", changed));
    return { get: () => editor?.getContent({ format: "text" }) ?? value, put: (text) => editor.setContent(editor.dom.encode(text)) };
  })],
  quill: ["text", imperative(captioned, ({ lastChild }, { changed, label }) => {
    const quill = new Quill(lastChild, { theme: "snow", modules: { toolbar: ["bold"] } });
    quill.root.ariaLabel = label;
    quill.on("text-change", changed);
    return { get: () => quill.getText().slice(0, -1), put: (text) => quill.setText(text) };
  })],
  prosemirror: ["text", imperative(captioned, ({ lastChild }, { changed, label }) => {
    const holding = (text) => EditorState.create({ doc: schema.node("doc", null, schema.node("paragraph", null, text ? schema.text(text) : null)) });
    const view = new EditorView(lastChild, {
      state: holding(""),
      attributes: { "aria-label": label },
      dispatchTransaction(transaction) {
        view.updateState(view.state.apply(transaction));
        changed();
      },
    });
    return { get: () => view.state.doc.textContent, put: (text) => view.updateState(holding(text)) };
  })],
  lexical: ["text", imperative(captioned, ({ lastChild }, { changed, label }) => {
    const editor = createEditor({ onError: reportError });
    editor.setRootElement(Object.assign(lastChild, { contentEditable: "true", role: "textbox", ariaLabel: label }));
    lastChild.style.whiteSpace = "pre-wrap";
    registerRichText(editor);
    editor.registerTextContentListener(changed);
    return {
      get: () => editor.getEditorState().read(() => $getRoot().getTextContent()),
      put: (text) => editor.update(() => $getRoot().clear().append($createParagraphNode().append($createTextNode(text))), { discrete: true }),
    };
  })],
  codemirror: ["code", imperative(captioned, ({ lastChild: parent }, { changed, label }) => {
    const extensions = [basicSetup, CodeView.contentAttributes.of({ "aria-label": label }), CodeView.updateListener.of((update) => update.docChanged && changed())];
    const view = new CodeView({ parent, extensions });
    return { get: () => view.state.doc.toString(), put: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }) };
  })],
  ace: ["code", imperative(captioned, ({ lastChild }, { changed }) => {
    const editor = ace.edit(lastChild, { minLines: 4, maxLines: 4 });
    editor.on("input", changed);
    return { get: () => editor.getValue(), put: (text) => editor.setValue(text, 1) };
  })],
});
