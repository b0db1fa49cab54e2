// Sets up a lesson, or the front page.
import { activities, setUpExplorers, whenNear } from "./activities.js";
import { keepWork } from "./activity_work.js";
import { setUpExercises } from "./exercises.js";
import { migrate } from "./migration.js";
import { api } from "./platform.js";
import { revealUpTo, setUpPredictions } from "./predictions.js";
import { setUpProgress } from "./progress.js";
import { followLink, offerLink } from "./sharing.js";
import { followRewordings } from "./storage.js";
import { setUpWorkFile } from "./work_file.js";

function followAddress() {
  followLink(activities);
  const target = document.querySelector(":target");
  if (!target) return;
  revealUpTo(target);
  target.scrollIntoView();
}

followRewordings();
// Nothing says which student the old storage belongs to, so a platform takes none of it.
await (api ? import("./scorm.js").then(({ connect }) => connect()) : migrate()).catch(reportError);
setUpProgress();
setUpWorkFile();
setUpPredictions();
setUpExercises();
setUpExplorers();
for (const activity of activities) {
  keepWork(activity);
  whenNear(activity.element, async () => {
    if (!(await activity.draw().catch(() => null))) return; // its place on the page says why
    activity.element.querySelector(":scope > .tools")?.removeAttribute("hidden");
    if (activity.kind === "playground") offerLink(activity);
  });
}
followAddress();
addEventListener("hashchange", followAddress);

const menu = document.querySelector(".menu"); // a site of one lesson has none
if (menu) {
  addEventListener("click", ({ target }) => (menu.open &&= menu.contains(target)));
  addEventListener("keydown", ({ key }) => (menu.open &&= key !== "Escape"));
}
