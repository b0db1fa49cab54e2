// A playground's position as a link: #playground-1=<JSON, in base 64>. The link holds only numbers
// and names, which the playground checks as it would any other event.
import { revealUpTo } from "./predictions.js";
import { python } from "./python.js";
import { showMessage } from "./toast.js";

const LONGEST = 8000; // characters; mail and chat programs cut longer links
const LINK = /^#(playground-\d+)=(.*)$/;
const BROKEN = "This link is damaged, so the playground is as it starts. Ask for the link again, whole.";

function encode(position) {
  const bytes = new TextEncoder().encode(JSON.stringify(position));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function decode(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  return JSON.parse(new TextDecoder().decode(bytes));
}

export function offerLink(playground) {
  const tools = playground.element.querySelector(".tools");
  const field = tools.querySelector("input");
  playground.addEventListener("answer", () => (field.hidden = true));
  tools.querySelector(".share").onclick = () => {
    const text = encode(playground.view.position);
    if (text.length > LONGEST) return showMessage("This position has too many drawn points to fit in a link.");
    field.value = new URL(`#${playground.key}=${text}`, location.href).href;
    field.hidden = false;
    field.select();
    // Where the clipboard is barred, the link is on show to be copied by hand.
    navigator.clipboard?.writeText(field.value).then(() => showMessage("The link is copied."), () => {});
  };
}

export async function followLink(activities) {
  const [, key, text] = LINK.exec(location.hash) ?? [];
  if (!key) return;
  if (text.length > LONGEST) return showMessage("This link is too long to be a playground's position.");
  const playground = activities.find((activity) => activity.key === key);
  if (!playground) return showMessage("This link is for a playground that is not on this page.");
  let position;
  try {
    position = decode(text);
  } catch {
    return showMessage(BROKEN);
  }
  revealUpTo(playground.element);
  const player = await playground.draw();
  playground.element.scrollIntoView();
  await player.send({ type: "position", position });
  // Or a reload would take back the moves that the student goes on to make.
  if (python.ready && location.hash.endsWith(text)) history.replaceState(null, "", location.pathname + location.search);
}
