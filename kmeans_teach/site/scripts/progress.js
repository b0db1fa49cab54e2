// Shows what is done and where to carry on: for this lesson, or on the front page for all of them.
import { course, lesson, marked } from "./course.js";
import { onChange, placeOf, workAt } from "./storage.js";
import { isRight, lastTouched } from "./work.js";

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const workOn = (inLesson, item) => workAt(placeOf(inLesson, item));

/** How many of a lesson's exercises have ever been right, and how many it has. */
export function score(inLesson) {
  const exercises = marked(inLesson);
  return [exercises.filter((item) => isRight(workOn(inLesson, item))).length, exercises.length];
}

/** The first thing left to do, from the latest work onwards and then from the start. */
function nextToDo(lessons) {
  const all = lessons.flatMap((inLesson) => inLesson.items.map((item) => ({ inLesson, item, work: workOn(inLesson, item) })));
  const times = all.map(({ work }) => Math.max(lastTouched(work), work.opened ?? 0));
  const latest = times.indexOf(Math.max(...times));
  const isLeft = ({ item, work }) => (item.number ? !isRight(work) : item.kind === "prediction" && !work.open);
  return [...all.slice(latest), ...all].find(isLeft);
}

const isBegun = (inLesson) => inLesson.items.some((item) => Object.keys(workOn(inLesson, item)).length);

function showLine(line, lessons, onFront) {
  const [right, all] = lessons.map(score).reduce(([a, b], [c, d]) => [a + c, b + d], [0, 0]);
  const begun = lessons.some(isBegun), next = begun && nextToDo(lessons);
  const [bar, words, carryOn] = line.children;
  line.hidden = onFront ? !begun : lesson.items.length === 0;
  Object.assign(bar, { max: all || 1, value: right, hidden: !all });
  words.textContent = all ? `${right} of ${all} right` : "";
  carryOn.hidden = !next;
  if (!next) return;
  // What a prediction hides has the item's id, and must stay hidden, so the link is to its question.
  const place = next.item.kind === "prediction" ? `${next.item.element}-question` : next.item.element;
  carryOn.href = `${onFront ? next.inLesson.address : ""}#${place}`;
  carryOn.textContent = onFront ? `Carry on: ${next.inLesson.title}` : "Carry on";
}

function showCards() {
  for (const card of document.querySelectorAll(".cards a")) {
    const found = course.lessons.find(({ address }) => address === card.getAttribute("href"));
    card.querySelector(".count")?.remove();
    if (!found || !isBegun(found)) continue;
    const [value, max] = score(found);
    const count = card.appendChild(element("span", { className: "count" }));
    if (max) count.append(element("progress", { value, max, ariaHidden: "true" }), `${value} of ${max} right`);
    else count.append("Started");
  }
}

function listExercises(list) {
  for (const item of marked(lesson)) {
    const link = element("a", { href: `#${item.element}`, textContent: `${item.number} ` });
    const state = link.appendChild(element("small"));
    list.appendChild(element("li")).append(link);
    const show = () => {
      const work = workOn(lesson, item), tried = work.tries?.length;
      link.className = isRight(work) ? "is-right" : tried ? "is-tried" : "";
      state.textContent = isRight(work) ? "✓ right" : tried ? "tried" : "to do";
    };
    show();
    onChange(show);
  }
}

export function setUpProgress() {
  const onFront = !course.lessons.includes(lesson);
  const show = () => {
    showLine(document.querySelector(".progress"), onFront ? course.lessons : [lesson], onFront);
    showCards();
  };
  show();
  onChange(show);
  listExercises(document.querySelector(".marks"));
}
