// The page as a host for `explore`. Only its work is stored: never a view, an event or a file.
import { ask } from "./activities.js";
import { itemAt, lesson } from "./course.js";
import { Explorer } from "./explore.js";
import { python } from "./python.js";
import { Saved, onChange } from "./storage.js";

const NOT_LOADED = "This part could not be loaded. Check your connection, and reload the page.";
const textAt = async (address) => (await fetch(new URL(address, import.meta.url))).text();

async function host(element, key) {
  const item = itemAt(key), saved = item && new Saved(lesson, item); // slides save nothing
  const address = new URL(element.dataset.pickle, location.href).href;
  const placeholder = element.querySelector(".placeholder"), box = document.createElement("div");
  const opening = await fetch(element.dataset.view).then((response) => response.json()).catch(() => null);
  if (!opening) return placeholder.replaceChildren(NOT_LOADED);
  placeholder.replaceWith(box);

  let opened = null, known = "{}", isKeeping = false;
  // Python has the saved work before any event, or its answer would be saved over that work.
  const open = () => (opened ??= python.call("open", key, address)
    .then(() => ask(key, { type: "work", work: saved?.work ?? explorer.work }))
    .catch((cause) => {
      opened = null;
      throw new Error(NOT_LOADED, { cause });
    }));
  const explorer = new Explorer(box, opening, {
    waiting: "Working…",
    style: async () => (await Promise.all(["player.css", "explore.css"].map(textAt))).join("\n"),
    keep(work) {
      isKeeping = true;
      saved?.edit(work);
      [known, isKeeping] = [JSON.stringify(saved?.work), false];
    },
    async ask(event) {
      await python.startInView();
      await open();
      return ask(key, event);
    },
  });

  function follow() {
    if (isKeeping || !saved || JSON.stringify(saved.work) === known) return;
    known = JSON.stringify(saved.work);
    explorer.restore(saved.work);
  }
  follow();
  onChange(follow);
  // An exercise's Stop button ends the Python that held the file.
  python.addEventListener("stop", () => {
    const { file, work } = explorer;
    if (!opened) return;
    opened = null;
    if (file?.name === work.file) explorer.upload(file, null);
    else explorer.restore(work);
  });
  python.warmUp().then(() => python.ready && open()).catch(() => {});
}

const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("explore.css", import.meta.url) });
await new Promise((resolve) => document.head.append(Object.assign(link, { onload: resolve, onerror: resolve })));

export const hostAll = (elements) => Promise.all(elements.map((element, place) => host(element, `explore-${place + 1}`)));
