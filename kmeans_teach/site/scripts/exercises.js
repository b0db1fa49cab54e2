// Exercises: the reader's answer or code goes to Python, and its feedback comes back.
import { ask, whenNear } from "./activities.js";
import { itemAt, lesson } from "./course.js";
import { Player } from "./player.js";
import { python } from "./python.js";
import { Saved, onChange } from "./storage.js";
import { union } from "./work.js";

const SECONDS = 30; // enough for a slow phone to check a right loop on every case
const TOO_LONG = `Stopped after ${SECONDS} seconds. Is there a loop that never ends, here or in an exercise above?`;

const exercises = [];
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Code in an editor. It and `Boxes` are the two ways to give an answer. */
class Code {
  field = "code";
  #editor = null;

  constructor(form, onEdit) {
    this.form = form;
    this.value = this.start = form.dataset.source;
    whenNear(form, async () => {
      const { makeEditor, replaceCode } = await import("./editor.js");
      this.#editor = makeEditor(form, this.value, (code) => {
        if (code === this.value) return;
        this.value = code;
        onEdit();
      });
      this.replace = (code) => replaceCode(this.#editor, code);
      form.querySelector(".reset").onclick = () => {
        if (confirm("Replace your code with the code that the exercise starts from?")) this.replace(this.start);
      };
    });
  }

  show(code) {
    this.value = code;
    if (this.#editor) this.#editor.setOptions({ value: code });
    else if (code !== this.start) this.form.querySelector(".editor code").textContent = `${code}\n`;
  }

  get source() {
    return this.value;
  }
}

/** Text boxes, radio buttons or tick boxes. The value is the text of each, or its chosen letters. */
class Boxes {
  field = "answers";

  constructor(form, onEdit) {
    this.form = form;
    this.boxes = [...form.querySelectorAll("[data-name]")];
    this.start = this.boxes.map(() => "");
    form.addEventListener("input", onEdit);
  }

  get value() {
    const chosen = (box) => [...box.querySelectorAll(":checked")].map((choice) => choice.value).join("");
    return this.boxes.map((box) => box.value ?? chosen(box));
  }

  show(answers) {
    this.boxes.forEach((box, place) => {
      const text = answers[place] ?? "";
      if (box.matches("input")) box.value = text;
      // Letters that were typed, before the exercise had buttons, may be written as "B and d".
      const letters = text.toLowerCase().replaceAll(/\band\b/g, "");
      for (const choice of box.querySelectorAll("input")) choice.checked = letters.includes(choice.value);
    });
  }

  get source() {
    const lines = this.value.map((text, place) => `${this.boxes[place].dataset.name} = _typed(${JSON.stringify(text)})`);
    return [...lines, this.form.dataset.source].join("\n");
  }
}

class Exercise {
  #shown = null; // the saved answer that is on the screen
  #lines = [];
  player = null;

  constructor(form) {
    this.form = form;
    this.item = itemAt(form.id);
    this.saved = new Saved(lesson, this.item);
    this.given = form.dataset.given ? new URL(form.dataset.given, location.href).href : "";
    const Answer = form.querySelector(".editor") ? Code : Boxes;
    this.answer = new Answer(form, () => {
      this.#shown = this.answer.value;
      this.saved.edit({ [this.answer.field]: this.#shown });
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!form.ariaBusy) this.submit();
    });
    form.querySelector(".stop").onclick = () => python.stop("Stopped.");
    whenNear(form, () => python.warmUp());
    this.show();
    onChange(() => this.show());
  }

  /** Bring the screen into line with what is saved. Feedback shows only beside the answer it is for. */
  show() {
    const { answer, form } = this;
    const { [answer.field]: value = answer.start, feedback, tries = [] } = this.saved.work;
    if (!same(value, this.#shown)) answer.show((this.#shown = value));

    const stale = !same(feedback?.to, value);
    const lines = (feedback?.lines ?? []).filter(({ kind }) => !stale || kind !== "right");
    const box = form.querySelector(".feedback");
    box.classList.toggle("stale", stale);
    if (!same(lines, this.#lines)) {
      const line = ({ kind, text }) => Object.assign(document.createElement("pre"), { className: kind, textContent: text });
      box.replaceChildren(...(this.#lines = lines).map(line));
    }
    if (!feedback) this.showActivity(null);

    const right = tries.findLast((attempt) => attempt.right && attempt.code)?.code;
    const restore = form.querySelector(".restore");
    if (!restore) return;
    restore.hidden = !right || right === value;
    restore.onclick = () => answer.replace(right);
  }

  async submit() {
    const { form, answer } = this;
    const stop = form.querySelector(".stop");
    let to = this.#shown, outputs, timer;
    form.ariaBusy = "true";
    try {
      await python.startInView();
      const above = exercises.slice(0, exercises.indexOf(this));
      const programs = [this, ...above].map((exercise) => [exercise.answer.source, exercise.given]);
      to = this.#shown;
      await python.call("fetch", programs.map(([, given]) => given));
      stop.hidden = false;
      timer = setTimeout(() => python.stop(TOO_LONG), SECONDS * 1000);
      outputs = JSON.parse(await python.call("run", programs));
    } catch (error) {
      outputs = [{ kind: "error", text: error.message }];
      python.warmUp();
    }
    clearTimeout(timer);
    this.#lines = null; // so that a screen reader hears the feedback, even if it is the same
    const lines = outputs.filter(({ text }) => text).map(({ kind, text }) => ({ kind, text }));
    this.saved.note({ feedback: { to, lines }, ...this.#triesAfter(outputs, answer.field === "code" && { code: to }) });
    this.showActivity(outputs.find((output) => output.kind === "activity"));
    stop.hidden = true;
    form.ariaBusy = null;
  }

  #triesAfter(outputs, code) {
    const found = outputs.findLast(({ kind, exercise }) => kind === "try" && [null, this.item.number].includes(exercise));
    if (!found || !this.item.number) return {};
    const { kind, exercise, time: _, ...attempt } = { ...found, ...code };
    const { tries = [] } = this.saved.work;
    const { time = 0, ...last } = tries.at(-1) ?? {};
    if (Object.keys(attempt).every((name) => attempt[name] === last[name])) return {};
    return { tries: union(tries, [{ time: Math.max(Date.now(), time + 1), ...attempt }]) };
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
