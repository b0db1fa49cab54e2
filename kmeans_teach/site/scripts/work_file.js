// All of a student's work as one file: saving it, loading it, and clearing the device.
// The file is a stored format, which `kmeans-teach marks` reads. docs/marks.md describes it.
import { course, marked } from "./course.js";
import { api } from "./platform.js";
import { clearAll, mergeIn, onChange, placeOf, places, recall, remember, workAt } from "./storage.js";
import { GROUPS, isWork } from "./work.js";

const FORMAT = "kmeans-teach work";
const VERSION = 1;
const LARGEST = 5_000_000; // bytes
const FOREIGN = "That is not a file of saved work, or it is damaged. Choose a file that “Save my work” made.";

function contents(student) {
  const lessons = Object.create(null);
  const add = ([name, group, id], work) => (((lessons[name] ??= {})[group] ??= Object.create(null))[id] ??= work);
  const listed = new Set();
  // The gradebook knows an exercise by its number, and has a column for it even if nobody has tried it.
  for (const lesson of course.lessons) {
    lessons[lesson.name] = { title: lesson.title };
    for (const item of marked(lesson)) {
      const place = placeOf(lesson, item);
      const isRepeat = item.number in (lessons[lesson.name][GROUPS.exercise] ?? {});
      add([lesson.name, GROUPS.exercise, isRepeat ? item.id : item.number], { id: item.id, asks: item.asks, tries: [], ...workAt(place) });
      listed.add(String(place));
    }
  }
  for (const place of places()) if (!listed.has(String(place))) add(place, workAt(place));
  return { format: FORMAT, version: VERSION, student, course: course.title, lessons };
}

function save(student) {
  const name = `${["kmeans-work", ...(student.match(/[\p{L}\p{N}]+/gu) ?? [])].join("-").slice(0, 60)}.json`;
  const file = new Blob([JSON.stringify(contents(student), null, 1)], { type: "application/json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
  const advice = student ? "" : " To hand it in, type your name or number, and save it again.";
  return `Your work is in ${name}, with your downloads.${advice}`;
}

function entries(object) {
  if (object?.constructor !== Object) throw new Error(FOREIGN);
  return Object.entries(object);
}

const idOf = (name, number) =>
  course.lessons.find((lesson) => lesson.name === name)?.items.find((item) => item.number === number)?.id ?? number;

/** The student's name, and pairs of a place and its work. All of it is checked before any is used. */
async function opened(file) {
  if (file.size > LARGEST) throw new Error("That file is over 5 MB, which is too large to be saved work.");
  const work = await new Response(file).json().catch(() => null);
  if (work?.format !== FORMAT || !Number.isInteger(work.version)) throw new Error(FOREIGN);
  if (work.version > VERSION) throw new Error("That file is from a newer version of this site. Load it where you saved it.");
  const pairs = entries(work.lessons ?? {}).flatMap(([name, lesson]) =>
    entries(lesson)
      .filter(([group]) => Object.values(GROUPS).includes(group))
      .flatMap(([group, items]) => entries(items).map(([id, item]) => [[name, group, id], item])),
  );
  if (!pairs.every(([, item]) => isWork(item))) throw new Error(FOREIGN);
  const done = pairs
    .map(([[name, group, key], { id = idOf(name, key), asks: _, ...item }]) => [[name, group, id], item])
    .filter(([, { tries, ...rest }]) => tries?.length || Object.keys(rest).length);
  if (done.length === 0) throw new Error("That file has no work in it.");
  if (!done.some(([[name]]) => course.lessons.some((lesson) => lesson.name === name))) {
    throw new Error("That file has no work on the lessons of this site. Is it from another course?");
  }
  return [String(work.student ?? "").slice(0, 200), done];
}

async function load(file, here) {
  const [student, pairs] = await opened(file);
  const question = `That file has the work of “${student}”. Add it to the work of “${here}” on this device?`;
  if (student && here && student !== here && !confirm(question)) throw new Error("It is another student's file.");
  if (!here) remember("student", student);
  mergeIn(pairs);
  return `Loaded ${file.name}. Any newer work on this device was kept.`;
}

export function setUpWorkFile() {
  const panel = document.getElementById("Your-work");
  const [name, chooser] = panel.querySelectorAll("input");
  const status = panel.querySelector("[role=status]");
  const say = (textContent, className = "") => Object.assign(status, { textContent, className });
  const showName = () => {
    const student = recall("student") ?? "";
    if (name.value !== student) name.value = student;
  };
  showName();
  onChange(showName);
  name.oninput = () => remember("student", name.value);
  panel.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    say(save(name.value.trim()));
  };
  panel.querySelector(".load").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const refuse = (error) => say(`${error.message} Nothing was changed.`, "refused");
    if (chooser.files[0]) await load(chooser.files[0], name.value.trim()).then(say, refuse);
    chooser.value = ""; // so that the same file can be chosen again
  };
  panel.querySelector(".clear").onclick = () => {
    if (!confirm("Clear your work on all the lessons from this device? Save it as a file first, if you want to keep it.")) return;
    clearAll();
    say(`Your work is cleared from this device.${api ? " The learning platform keeps its own copy." : ""}`);
  };
  panel.hidden = false;
}
