// Exercises: the reader's answer or code goes to Python, and its feedback comes back.
import { ask, whenNear } from "./activities.js";
import { Player } from "./player.js";
import { python } from "./python.js";
import { recall, remember } from "./storage.js";

const SECONDS = 15;
const TOO_LONG = `Stopped after ${SECONDS} seconds. Is there a loop that never ends?`;

const exercises = [];
python.addEventListener("stop", () => exercises.forEach((exercise) => (exercise.hasRun = false)));

async function run(source) {
  const timer = setTimeout(() => python.stop(TOO_LONG), SECONDS * 1000);
  try {
    return JSON.parse(await python.call("run", source));
  } finally {
    clearTimeout(timer);
  }
}

class Exercise {
  hasRun = false; // in the Python that is running now
  player = null;

  constructor(form) {
    this.form = form;
    this.boxes = [...form.querySelectorAll("input")];
    // `finished` is the last code that ran to its end, and so what later exercises can use.
    this.work = { code: form.dataset.source, answers: [], finished: null, feedback: [], ...recall(form.id) };
    this.boxes.forEach((box, place) => (box.value = this.work.answers[place] ?? ""));
    this.showFeedback(this.work.feedback);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!form.ariaBusy) this.submit();
    });
    form.querySelector(".stop").onclick = () => python.stop("Stopped.");
    whenNear(form, () => python.warmUp());
    if (this.boxes.length) {
      form.addEventListener("input", () => this.save({ answers: this.boxes.map((box) => box.value) }));
    } else {
      whenNear(form, () => this.addEditor());
    }
  }

  async addEditor() {
    const { makeEditor, replaceCode } = await import("./editor.js");
    const editor = makeEditor(this.form, this.work.code, (code) => this.save({ code }));
    this.form.querySelector(".reset").onclick = () => {
      if (confirm("Replace your code with the code that the exercise starts from?")) {
        replaceCode(editor, this.form.dataset.source);
      }
    };
  }

  save(changes) {
    remember(this.form.id, Object.assign(this.work, changes));
  }

  get source() {
    if (this.boxes.length === 0) return this.work.code;
    const lines = this.boxes.map((box) => `${box.dataset.name} = _typed(${JSON.stringify(box.value)})`);
    return [...lines, this.form.dataset.source].join("\n");
  }

  async submit() {
    const { source, form } = this;
    const stop = form.querySelector(".stop");
    form.ariaBusy = "true";
    try {
      await python.startInView();
      stop.hidden = false;
      for (const earlier of exercises.slice(0, exercises.indexOf(this))) await earlier.catchUp();
      const outputs = await run(source);
      this.hasRun = true;
      this.save({ finished: source, feedback: outputs.filter((output) => output.text) });
      this.showActivity(outputs.find((output) => output.kind === "activity"));
    } catch (error) {
      this.save({ feedback: [{ kind: "error", text: error.message }] });
      python.warmUp();
    }
    this.showFeedback(this.work.feedback);
    stop.hidden = true;
    form.ariaBusy = null;
  }

  /** Define again what this exercise defined before a reload or a stop. */
  async catchUp() {
    if (!this.hasRun) await run(this.work.finished ?? this.form.dataset.source);
    this.hasRun = true;
  }

  showFeedback(outputs) {
    const lines = outputs.map(({ kind, text }) =>
      Object.assign(document.createElement("pre"), { className: kind, textContent: text }),
    );
    this.form.querySelector(".feedback").replaceChildren(...lines);
  }

  showActivity(output) {
    const place = this.form.nextElementSibling;
    this.player?.close();
    this.player = null;
    place.replaceChildren();
    if (!output) return;
    const element = place.appendChild(document.createElement("div"));
    this.player = new Player(element, JSON.parse(output.view), { ask: (event) => ask(output.key, event) });
  }
}

export function setUpExercises() {
  for (const form of document.querySelectorAll("form.exercise")) exercises.push(new Exercise(form));
}
