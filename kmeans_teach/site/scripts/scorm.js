// Inside a learning platform: takes the student's progress from it, and reports each answer and the score.
import { course, lesson, marked } from "./course.js";
import { api, studentId } from "./platform.js";
import { score } from "./progress.js";
import { mergeIn, onChange, placeOf, places, workAt } from "./storage.js";
import { fromSuspendData, joined, toSuspendData } from "./suspend_data.js";
import { showMessage } from "./toast.js";

const PAUSE = 3000; // milliseconds without typing, after which what was typed is sent
const SENT = "This page is inside a learning platform. Your answers and your score are sent to it, and kept on this device.";
const NOT_SENT = "The learning platform did not take your work. Check your connection, and open the lesson again from the course page.";

const get = (name) => String(api.LMSGetValue(`cmi.${name}`) ?? "");
const clock = (...parts) => parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");

let unsent = false;

function set(name, value) {
  unsent = true;
  api.LMSSetValue(`cmi.${name}`, String(value));
}

/** Some platforms then store all that this page holds, so a page with no news says nothing. */
function commit() {
  if (!unsent) return;
  unsent = String(api.LMSCommit("")) !== "true";
  if (unsent) showMessage(NOT_SENT);
}

/** The platform would give another lesson's score to this one, so no link may lead there. */
function stayOnThisPage() {
  document.documentElement.classList.add("in-platform");
  document.querySelector("footer .privacy").textContent = SENT;
  for (const link of document.querySelectorAll("a[href]:not([download], [href^='#'], .neighbours a, .bar a)")) {
    const [address] = link.getAttribute("href").split("#");
    if (address === "index.html" || course.lessons.some((other) => other.address === address)) link.replaceWith(...link.childNodes);
    else link.target = "_blank";
  }
}

/** Only what this page has raised is written, since another device may have raised it further. */
function reportScore() {
  const [right, all] = score(lesson), status = get("core.lesson_status");
  const raw = Math.round((10_000 * right) / all) / 100;
  if (raw > Number(get("core.score.raw"))) {
    set("core.score.min", 0);
    set("core.score.max", 100);
    set("core.score.raw", raw);
  }
  const reached = right === all ? "completed" : "incomplete";
  if (![reached, "completed", "passed"].includes(status)) set("core.lesson_status", reached);
}

function reportAnswer({ id, time, right, answer, code }) {
  const name = `interactions.${Number(get("interactions._count"))}`, when = new Date(time);
  set(`${name}.id`, encodeURIComponent(id).slice(0, 255));
  set(`${name}.type`, "fill-in");
  set(`${name}.student_response`, (answer || code || "").replaceAll(/\s+/g, " ").slice(0, 255));
  set(`${name}.result`, right ? "correct" : "wrong");
  set(`${name}.time`, clock(when.getHours(), when.getMinutes(), when.getSeconds()));
}

const nameOf = (id, { time }) => `${id} ${time}`;
const allTries = () =>
  marked(lesson).flatMap((item) =>
    (workAt(placeOf(lesson, item)).tries ?? []).map((attempt) => ({ ...attempt, id: item.number, name: nameOf(item.id, attempt) })),
  );

export async function connect() {
  stayOnThisPage();
  if (!studentId) return showMessage(NOT_SENT);
  if (!course.lessons.includes(lesson)) return;
  const reported = new Set();
  let kept = []; // it only grows, so clearing the device takes nothing from the platform
  let known = "", packing = Promise.resolve(), timer;

  /** What another device has sent. Some platforms tell us only what they had when the lesson opened. */
  async function takeIn() {
    if (known === get("suspend_data")) return;
    const theirs = await fromSuspendData((known = get("suspend_data")));
    for (const [, id, { tries = [] }] of theirs) for (const attempt of tries) reported.add(nameOf(id, attempt));
    kept = joined([...kept, ...theirs]);
    mergeIn(theirs.map(([group, id, work]) => [[lesson.name, group, id], work]));
  }

  function report() {
    const fresh = allTries().filter(({ name }) => !reported.has(name));
    for (const attempt of fresh.sort((a, b) => a.time - b.time)) {
      reported.add(attempt.name);
      reportAnswer(attempt);
    }
    reportScore();
    const here = places().filter(([name]) => name === lesson.name);
    kept = joined([...here.map((place) => [place[1], place[2], workAt(place)]), ...kept]);
    packing = packing.then(async () => {
      await takeIn();
      const packed = await toSuspendData(kept);
      if (packed !== known) {
        set("suspend_data", packed);
        known = get("suspend_data"); // which is not ours if the platform refused it
      }
      clearTimeout(timer);
      if (fresh.length) commit();
      else timer = setTimeout(commit, PAUSE);
    });
  }

  await takeIn();
  for (const { name } of allTries()) reported.add(name);
  set("core.exit", "suspend"); // or the next visit would be a new attempt, with nothing kept
  report();
  onChange(report);
  // A phone may close a page that is out of sight without telling it.
  document.addEventListener("visibilitychange", () => document.hidden && commit());
  addEventListener("pagehide", () => {
    const seconds = performance.now() / 1000;
    set("core.session_time", clock(seconds / 3600, (seconds / 60) % 60, seconds % 60));
    api.LMSFinish("");
  });
}
