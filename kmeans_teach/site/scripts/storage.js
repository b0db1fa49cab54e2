// The reader's work, in the browser's own storage. Raise VERSION if what is stored changes shape.
import { showMessage } from "./toast.js";

const VERSION = 1;
// Some hosts serve a page both with and without its ending.
const PAGE = location.pathname.replace(/(index)?\.html$/, "");
const keyFor = (name) => `kmeans-teach:${VERSION}:${PAGE}:${name}`;
let warned = false;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(keyFor(name)));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(keyFor(name), JSON.stringify(value));
  } catch {
    if (!warned) showMessage("This browser will not keep your answers. Copy any that you want before you leave.");
    warned = true;
  }
}
