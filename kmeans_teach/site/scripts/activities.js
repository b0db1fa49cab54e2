// The page as a host for players, playgrounds and quizzes. Each is drawn from its stored view, so
// stepping needs no Python; every other event goes to the same activity, unpickled in the worker.
import { Player } from "./player.js";
import { python } from "./python.js";

export function whenNear(element, action) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.at(-1).isIntersecting) return;
      observer.disconnect();
      action();
    },
    { rootMargin: "100% 0px" },
  );
  observer.observe(element);
}

/** An activity's update, from Python, which holds it under `key`. */
export async function ask(key, event) {
  await python.startInView();
  const update = JSON.parse(await python.call("handle", key, JSON.stringify(event)));
  if (update.refusal) throw new Error(update.refusal);
  return update;
}

/** One activity of the page, and the host of its Player. */
export class Activity {
  #drawn = null;
  #opened = null;
  player = null;
  view = null;
  history = []; // the events that have changed it, to be replayed in a new Python
  onHistory = () => {};

  constructor(element, number) {
    this.element = element;
    this.kind = element.dataset.kind;
    this.key = `${this.kind}-${number}`;
    this.turnsPages = Boolean(element.closest(".slides"));
    python.addEventListener("stop", () => (this.#opened = null));
  }

  async ask(event) {
    await python.startInView();
    await this.#open();
    const update = await ask(this.key, event);
    if (update.scene || event.type !== "explain") {
      this.history.push(event);
      this.onHistory();
    }
    return update;
  }

  /** Resolves to the Player, once it is on the page. */
  draw() {
    this.#drawn ??= this.#draw();
    return this.#drawn;
  }

  restart() {
    this.history = [];
    this.#opened = null;
    this.onHistory();
    this.player.apply(this.view);
  }

  async #draw() {
    const placeholder = this.element.querySelector(".placeholder");
    try {
      this.view = await (await fetch(this.element.dataset.view)).json();
    } catch (error) {
      placeholder.textContent = this.#notLoaded;
      throw error;
    }
    const box = document.createElement("div");
    box.classList.toggle("kt-fill", this.turnsPages);
    placeholder.replaceWith(box);
    this.player = new Player(box, this.view, this);
    // The picture first, and then Python, which would compete with it for the connection.
    requestAnimationFrame(async () => {
      await python.warmUp();
      if (python.ready) this.#open().catch(() => {});
    });
    return this.player;
  }

  #open() {
    const address = new URL(this.element.dataset.pickle, location.href).href;
    this.#opened ??= python.call("open", this.key, address, JSON.stringify(this.history)).then(
      (view) => view && this.history.length && this.player.apply(JSON.parse(view)),
      (cause) => {
        this.#opened = null;
        throw new Error(this.#notLoaded, { cause });
      },
    );
    return this.#opened;
  }

  get #notLoaded() {
    return `The ${this.kind} could not be loaded. Check your connection, and reload the page.`;
  }
}

const counts = {};
export const activities = [...document.querySelectorAll(".activity")].map((element) => {
  const { kind } = element.dataset;
  counts[kind] = (counts[kind] ?? 0) + 1;
  return new Activity(element, counts[kind]);
});
