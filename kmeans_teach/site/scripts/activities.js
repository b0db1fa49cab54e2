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

class Refusal extends Error {}

/** An activity's update, from Python, which holds it under `key`. */
export async function ask(key, event) {
  await python.startInView();
  const update = JSON.parse(await python.call("handle", key, JSON.stringify(event)));
  if (update.refusal) throw new Refusal(update.refusal);
  return update;
}

/**
 * One activity of the page, and the host of its Player. Its state is its list of events, which
 * Python works through when it can. It fires "drawn" once it has a Player, "event" as one is added,
 * and "answer" once that is shown.
 */
export class Activity extends EventTarget {
  #drawn = null;
  #queue = Promise.resolve();
  #heard = null; // how many of the events Python has had, once it has opened the activity
  #answered = 0; // how many of them the Player has had the answer to
  events = [];
  player = null;
  opening = null; // the view before any event
  view = null; // the view after them

  constructor(element, number) {
    super();
    this.element = element;
    this.kind = element.dataset.kind;
    this.key = `${this.kind}-${number}`;
    this.turnsPages = Boolean(element.closest(".slides"));
    python.addEventListener("stop", () => (this.#heard = null));
  }

  async ask(event) {
    const changes = event.type !== "explain";
    const workings = changes || python.ready ? null : await this.#workedOut(event).catch(() => null);
    if (workings) {
      const { scene, step, ...words } = this.view;
      return { ...words, point: event.point, workings };
    }
    if (changes) {
      this.events.push(event);
      this.dispatchEvent(new Event("event"));
    }
    await python.startInView();
    return this.#inTurn(async () => {
      const update = await this.#catchUp();
      if (!changes) return { ...update, ...(await ask(this.key, event)) };
      if (update) this.dispatchEvent(new Event("answer"));
      return update;
    });
  }

  /** A point's arithmetic at a step, if the build worked it out. Each file has a few rows. */
  async #workedOut({ point, step }) {
    const [, address] = JSON.parse(this.element.dataset.arithmetic).findLast(([first]) => first <= point);
    const { body } = await fetch(address, { priority: "high" });
    const rows = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
    return rows.find(({ row, first, pictures }) => row === point && pictures[0][step - first]);
  }

  /** Go to where these events lead. If that view is at hand, it shows without waiting for Python. */
  restore(events, view = null) {
    this.events = [...events];
    this.#heard = null;
    this.#answered = 0;
    this.view = events.length ? view : this.opening;
    if (!this.player) return;
    if (this.view) this.player.apply(this.view);
    this.#warmUp();
  }

  /** Resolves to the Player, once it is on the page. */
  draw() {
    this.#drawn ??= this.#draw();
    return this.#drawn;
  }

  async #draw() {
    const placeholder = this.element.querySelector(".placeholder");
    try {
      this.opening = await (await fetch(this.element.dataset.view)).json();
      while (this.events.length && !this.view) {
        placeholder.textContent = `Finding your place in the ${this.kind}…`;
        await python.startInView();
        await this.#inTurn(() => this.#catchUp()).catch(onlyRefusals);
      }
    } catch (error) {
      placeholder.textContent = this.#notLoaded;
      throw error;
    }
    const box = document.createElement("div");
    box.classList.toggle("kt-fill", this.turnsPages);
    placeholder.replaceWith(box);
    this.player = new Player(box, (this.view ??= this.opening), this);
    this.dispatchEvent(new Event("drawn"));
    // The picture first, and then Python, which would compete with it for the connection.
    requestAnimationFrame(() => this.#warmUp());
    return this.player;
  }

  async #warmUp() {
    await python.warmUp();
    if (!python.ready) return;
    const update = await this.#inTurn(() => this.#catchUp()).catch(() => null);
    if (!update) return;
    this.player.apply(this.view);
    this.dispatchEvent(new Event("answer"));
  }

  #inTurn(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Give Python the events that it has not had. Returns what the Player has not seen, if anything. */
  async #catchUp() {
    const { events } = this;
    let heard = this.#heard, unseen = null;
    if (heard === null) {
      const address = new URL(this.element.dataset.pickle, location.href).href;
      await python.call("open", this.key, address).catch((cause) => {
        throw new Error(this.#notLoaded, { cause });
      });
    }
    for (heard ??= 0; heard < events.length; heard++) {
      const update = await ask(this.key, events[heard]).catch((error) => {
        this.#heard = null;
        if (error instanceof Refusal) events.splice(heard, 1);
        throw error;
      });
      if (heard >= this.#answered) unseen = { ...unseen, ...update };
    }
    if (events !== this.events) return null; // it was restored meanwhile
    this.#heard = this.#answered = heard;
    this.view = { ...(this.view ?? this.opening), ...unseen };
    return unseen;
  }

  get #notLoaded() {
    return `The ${this.kind} could not be loaded. Check your connection, and reload the page.`;
  }
}

function onlyRefusals(error) {
  if (!(error instanceof Refusal)) throw error;
}

const counts = {};
export const activities = [...document.querySelectorAll(".activity:not([data-kind=explore])")].map((element) => {
  const { kind } = element.dataset;
  counts[kind] = (counts[kind] ?? 0) + 1;
  return new Activity(element, counts[kind]);
});

/** Few pages have an `explore`, so its script is fetched only for those. */
export async function setUpExplorers() {
  const elements = [...document.querySelectorAll(".activity[data-kind=explore]")];
  if (elements.length) await (await import("./explorers.js")).hostAll(elements);
}
