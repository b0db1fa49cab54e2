// What follows a prediction is in a <details>, inside that of the prediction before.
import { recall, remember } from "./storage.js";

const parts = [...document.querySelectorAll(".hidden-part")];

export function revealUpTo(element) {
  for (const part of parts) if (part.contains(element)) part.open = true;
}

export function setUpPredictions() {
  for (const part of parts) {
    const guess = document.getElementById(`${part.id}-text`);
    guess.value = recall(guess.id) ?? "";
    guess.addEventListener("input", () => remember(guess.id, guess.value));
    part.open ||= recall(part.id) === true;
    part.addEventListener("toggle", () => {
      if (part.open !== (recall(part.id) === true)) remember(part.id, part.open);
    });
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
