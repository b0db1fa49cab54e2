// The page's Python, in a worker. It starts when it is first needed, and again after a stop.
import { showProgress } from "./toast.js";

const RUNTIME = new URL(document.documentElement.dataset.runtime, location.href).href;
const LONGEST_SILENCE = 120_000; // milliseconds in which nothing arrives, after which a start has failed
const NO_PYTHON = "Python could not start. Check your connection, and try again. Stepping works without it.";

const state = document.documentElement.dataset; // `python` is "ready" or "failed", once it is known

class Python extends EventTarget {
  #worker = null;
  #started = null;
  #waiting = new Map();
  #count = 0;
  #arrived = 0; // the share of the download, from 0 to 1
  #progress = null; // its line at the foot of the window, while the reader is kept waiting

  get ready() {
    return state.python === "ready";
  }

  /** Start ahead of need. If that fails, the reader is told when they come to need it. */
  async warmUp() {
    const inSpeakersView = location.search.includes("receiver");
    if (!navigator.connection?.saveData && !inSpeakersView) await this.start().catch(() => {});
  }

  start() {
    this.#started ??= this.#launch();
    return this.#started;
  }

  /** As `start`, for when the reader is kept waiting. */
  async startInView() {
    if (this.ready) return;
    const started = this.start();
    this.#progress ??= showProgress();
    this.#showProgress();
    try {
      await started;
    } finally {
      this.#progress?.close();
      this.#progress = null;
    }
  }

  #showProgress() {
    if (this.#arrived < 1) this.#progress?.show("Downloading Python…", this.#arrived);
    else this.#progress?.show("Starting Python…");
  }

  async call(name, ...values) {
    await this.start();
    return this.#post(name, values);
  }

  /** Whatever it is doing. Calls that are still waiting fail with this message. */
  stop(message) {
    this.#worker?.terminate();
    this.#worker = this.#started = null;
    delete state.python;
    for (const { reject } of this.#waiting.values()) reject(new Error(message));
    this.#waiting.clear();
    this.dispatchEvent(new Event("stop"));
  }

  async #launch() {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.stop(NO_PYTHON);
    let timer;
    const expectMore = (arrived) => {
      this.#arrived = arrived;
      this.#showProgress();
      clearTimeout(timer);
      timer = setTimeout(() => this.stop(NO_PYTHON), LONGEST_SILENCE);
    };
    this.#worker.onmessage = ({ data: { id, result, error, arrived } }) => {
      if (!id) return expectMore(arrived);
      const { resolve, reject } = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) reject(new Error(error));
      else resolve(result);
    };
    expectMore(0);
    try {
      await this.#post("start", [RUNTIME]);
    } catch (cause) {
      this.stop(NO_PYTHON);
      state.python = "failed";
      throw new Error(NO_PYTHON, { cause });
    } finally {
      clearTimeout(timer);
    }
    state.python = "ready";
  }

  #post(name, values) {
    return new Promise((resolve, reject) => {
      const id = ++this.#count;
      this.#waiting.set(id, { resolve, reject });
      this.#worker.postMessage({ id, name, values });
    });
  }
}

export const python = new Python();
