import { basicSetup, EditorView } from "codemirror";

new EditorView({
  doc: "old\ntext",
  parent: document.getElementById("root"),
  extensions: [
    basicSetup,
    EditorView.contentAttributes.of({ "aria-label": "Code" }),
    EditorView.updateListener.of(({ state }) => show(state.doc.toString())),
  ],
});
