// The code editor, which is loaded only when an exercise comes into view.
import { defaultKeymap, editHistory, editorCommands } from "./editor/extensions/commands/index.js";
import { createEditor } from "./editor/index.js";
import "./editor/languages/python.js";
import "./editor/prism/languages/python.js";

const href = new URL("editor/layout.css", import.meta.url);
await new Promise((onload) => {
  document.head.prepend(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload }));
});

export function makeEditor(form, value, onChange) {
  const box = form.querySelector(".editor");
  const run = () => {
    form.requestSubmit();
    return true;
  };
  const leave = () => {
    form.querySelector("button").focus();
    return true;
  };
  const keys = { ...defaultKeymap, "8+Enter": run, "Mod+Enter": run, Escape: leave }; // 8 is Shift
  box.replaceChildren();
  const options = { language: "python", tabSize: 4, wordWrap: true, value };
  const editor = createEditor(box, options, editorCommands(keys), editHistory());
  editor.on("update", onChange);
  editor.textarea.ariaLabel = "Your code";
  editor.textarea.setAttribute("aria-describedby", `${form.id}-keys`);
  return editor;
}

/** As an edit, so that it can be undone. */
export function replaceCode(editor, value) {
  editor.textarea.focus();
  editor.textarea.select();
  document.execCommand("insertText", false, value);
}
