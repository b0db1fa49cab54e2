// Sets up a lesson, or the front page.
import { activities, whenNear } from "./activities.js";
import { setUpExercises } from "./exercises.js";
import { typeset } from "./maths.js";
import { revealUpTo, setUpPredictions } from "./predictions.js";
import { followLink, offerLink } from "./sharing.js";
import { recall, remember } from "./storage.js";

/** Filed under its view, which is named by its contents: a changed quiz starts afresh. */
function keepAnswers(quiz) {
  const name = `${quiz.key}:${quiz.element.dataset.view}`;
  quiz.history = recall(name) ?? [];
  quiz.onHistory = () => remember(name, quiz.history);
  quiz.element.querySelector(".tools button").onclick = () => quiz.restart();
}

function followAddress() {
  followLink(activities);
  const target = document.querySelector(":target");
  if (!target) return;
  revealUpTo(target);
  target.scrollIntoView();
}

setUpPredictions();
setUpExercises();
typeset();
for (const activity of activities) {
  if (activity.kind === "quiz") keepAnswers(activity);
  whenNear(activity.element, async () => {
    await activity.draw();
    activity.element.querySelector(":scope > .tools")?.removeAttribute("hidden");
    if (activity.kind === "playground") offerLink(activity);
  });
}
followAddress();
addEventListener("hashchange", followAddress);

const menu = document.querySelector(".menu");
addEventListener("click", ({ target }) => (menu.open &&= menu.contains(target)));
addEventListener("keydown", ({ key }) => (menu.open &&= key !== "Escape"));
