// Saves what the student has done in a quiz or a playground, and brings it back.
//
// If an activity's view has `work`, that is saved and handed in. Nothing else of a view leaves the device.
import { itemAt, lesson } from "./course.js";
import { Saved, onChange, recall, remember } from "./storage.js";

const LARGEST_VIEW = 200_000; // characters; a browser's storage holds about 25 times as many

/** For each kind, the events that lead back to where it is. */
const WAY_BACK = {
  quiz: ({ events }) => events,
  playground: ({ events, view }) => {
    const tool = events.filter(({ name }) => name === "tool").slice(-1);
    return [{ type: "position", position: view.position }, ...tool];
  },
};

export function keepWork(activity) {
  const item = itemAt(activity.key);
  if (!WAY_BACK[item?.kind]) return;
  const saved = new Saved(lesson, item);
  const name = `view:${lesson.name}:${item.id}`;
  const build = activity.element.dataset.view;
  let known = "[]"; // the saved events, as this tab last had them
  // A tab that is only following another must write nothing, or it could take back a later move.
  let leading = false;

  function follow() {
    const { events = [] } = saved.work;
    if (JSON.stringify(events) === known) return;
    [known, leading] = [JSON.stringify(events), false];
    const kept = recall(name);
    activity.restore(events, kept?.build === build && kept.events === known ? kept.view : null);
  }

  function save(events, work) {
    const changed = JSON.stringify(events) !== known;
    known = JSON.stringify(events);
    if (changed) saved.edit({ ...work, events });
    else if (work) saved.note(work);
  }

  activity.addEventListener("event", () => {
    leading = true;
    // An answer is saved as it is given, although Python may not have started.
    if (item.kind === "quiz") save(activity.events);
  });
  activity.addEventListener("answer", () => {
    const { view } = activity;
    const events = leading ? WAY_BACK[item.kind](activity) : JSON.parse(known);
    if (JSON.stringify(view).length <= LARGEST_VIEW) {
      remember(name, { build, events: JSON.stringify(events), view });
    }
    // The second case brings the score up to date, if Python never had the last answer.
    if (leading || known === atFirst) save(events, view.work);
  });
  activity.element.querySelector(".restart")?.addEventListener("click", () => {
    saved.edit({ ...activity.opening.work, events: [] });
  });
  follow();
  const atFirst = known;
  onChange(follow);
}
