// What follows a prediction is in a <details>, inside that of the prediction before.
import { itemAt, lesson } from "./course.js";
import { Saved, onChange } from "./storage.js";

const parts = [...document.querySelectorAll(".hidden-part")];

export function revealUpTo(element) {
  for (const part of parts) if (part.contains(element)) part.open = true;
}

function keep(part) {
  const saved = new Saved(lesson, itemAt(part.id));
  const guess = document.getElementById(`${part.id}-text`);
  const question = guess.parentElement.textContent.trim().replace(/^Predict\W*/, "");
  let wasOpen = false;
  const show = () => {
    const { text = "", open = false } = saved.work;
    if (guess.value !== text) guess.value = text;
    if (open !== wasOpen) part.open = wasOpen = open;
  };
  show();
  onChange(show);
  guess.addEventListener("input", () => saved.edit({ text: guess.value, question }));
  // An empty box is hidden once the answer shows, but never from under a click elsewhere.
  guess.addEventListener("focus", () => guess.classList.toggle("in-use", part.open));
  part.addEventListener("toggle", () => {
    if (part.open !== wasOpen) saved.note({ open: part.open, opened: Date.now() });
  });
}

export function setUpPredictions() {
  for (const part of parts) {
    keep(part);
    // The button goes once it is pressed, so the keyboard needs somewhere to carry on from.
    part.querySelector("summary").addEventListener("click", () => {
      const next = part.children[1];
      if (!next) return;
      if (next.tabIndex < 0) next.tabIndex = -1;
      setTimeout(() => next.focus({ preventScroll: true }));
    });
  }
  for (const [id, open] of [["show-all", true], ["hide-all", false]]) {
    document.getElementById(id)?.addEventListener("click", () => {
      for (const part of parts) part.open = open;
    });
  }
}
