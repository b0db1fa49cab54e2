// Shows an activity's view, steps through its scene, and reports events. It knows no algorithm.
//
// A host has `ask(event)`, which promises an update. It may also have `tell(event)` for events that
// need no answer, `stepped(step)`, `changed()` for any change on show, the words to show while
// `waiting`, and the flags `hasSlider`, `ownsPage` (keys work from anywhere) and `turnsPages` (it
// shows slides, and calls `advance` for the keys that turn them).

class Player {
  constructor(element, view, host) {
    Object.assign(this, { element, host, columns: [], step: 0, playing: false, asking: 0, closing: new AbortController() });
    this.angle = view.angle;
    this.controls = new Controls((control, value) => this.onControl(control, value));
    this.transport = new Transport(this);
    this.status = new Status();
    this.foot = new Foot(this, this.controls.places);
    this.remarks = [make("p"), make("p")]; // before the last step, and on it
    this.body = make("div", "kt-columns");
    this.stage = make("div", "kt-stage", make("div", "kt-stack kt-comparison", ...this.remarks), this.body);
    labelled(this.stage, { tabindex: 0, role: "group", "aria-label": "Player" });
    const { answers, choices, tools, options } = this.controls.places;
    element.append(make("div", "kt-top", this.status.node, answers, choices), tools, ...this.transport.nodes, options,
      this.stage, this.foot.node, this.foot.notice);
    element.classList.add(host.hasSlider ? "kt-parts" : "kt-player");
    this.apply(view);
    this.watch();
  }

  // In a notebook, the box that holds both our parts and the slider.
  get root() {
    return this.element.closest(".kt-player") ?? this.element;
  }

  get length() {
    return this.scene.length;
  }

  watch() {
    const { signal } = this.closing, refit = () => this.repaint(true);
    const sizes = new ResizeObserver(() => this.paint(performance.now(), true)); // before a stretched picture shows
    const themes = new MutationObserver(refit);
    sizes.observe(this.body);
    themes.observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-vscode-theme-name"] });
    themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    signal.onabort = () => [sizes, themes].forEach((observer) => observer.disconnect());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refit, { signal });
    addEventListener("resize", refit, { signal }); // zooming changes the pixel ratio
    addEventListener("fullscreenchange", () => {
      this.root.classList.remove("kt-blank");
      refit();
    }, { signal });
    // On the window, because Jupyter Notebook claims the arrow keys at the document.
    addEventListener("keydown", (event) => onKey(event, this), { signal, capture: true });
    // Whatever the pointer has just used, the keys come back to the player.
    for (const type of ["pointerup", "change"]) {
      addEventListener(type, ({ target }) => {
        const typing = target.isContentEditable || target.closest?.("code, label:has([type=number])");
        const choosing = target.closest?.("label:has(select)") && (type === "pointerup" || !this.byPointer);
        if (this.root.contains(target) && !typing && !choosing && (type === "pointerup" || this.byPointer)) {
          setTimeout(() => this.stage.focus({ preventScroll: true }));
        }
      }, { signal, capture: true });
    }
    addEventListener("pointerdown", () => (this.byPointer = true), { signal, capture: true });
    addEventListener("keyup", ({ key }) => (this.byPointer &&= key !== "Tab"), { signal, capture: true });
  }

  close() {
    this.closing.abort();
    this.play(false);
    cancelAnimationFrame(this.pending);
    this.element.replaceChildren();
    // A notebook holds on to closed views, so leave it little to hold.
    for (const { painter } of this.columns) painter.canvas.width = 0;
    Object.assign(this, { columns: [], scene: { length: 0 }, shownScene: null, state: null, glide: null });
  }

  apply(update) {
    const { scene, step, ...state } = update;
    // An answer to an earlier click must not take back the point that has been chosen since.
    if (scene || this.asking <= 1) this.point = state.point;
    this.state = state;
    const focused = document.activeElement, ours = this.root.contains(focused);
    this.controls.show(state.controls);
    if (ours) this.keepFocus(focused);
    this.foot.load(state);
    if (scene) this.load(unpack(scene), step);
    this.showStatus();
    this.element.dispatchEvent(new CustomEvent("kt-update", { bubbles: true, detail: update }));
    this.repaint(Boolean(scene));
  }

  // A control may go away once it has been used, and must not take the keyboard with it.
  keepFocus(control) {
    const next = control.isConnected && !control.disabled ? control : this.element.querySelector(".kt-answers :enabled");
    if (next !== document.activeElement) (next ?? this.stage).focus({ preventScroll: true });
  }

  showStatus() {
    this.ended ||= this.step === this.length - 1;
    this.status.show(this.state.status, this.ended);
    this.element.classList.toggle("kt-inviting", this.status.inviting);
  }

  load(scene, step) {
    Object.assign(this, { scene, ended: false });
    scene.pictures.forEach((picture, i) => {
      if (!this.columns[i]) this.body.append((this.columns[i] = new Column(this)).node);
      this.columns[i].load(scene, picture);
    });
    this.stage.classList.toggle("kt-pair", scene.pictures.length > 1);
    this.remarks.forEach((node, i) => put(node, scene.remarks[i]));
    this.stepTo(step);
  }

  describe(event) {
    return { turn: this.state.turn, step: this.step, angle: this.angle, stretch: Boolean(this.controls.values.stretch), ...event };
  }

  // All that can change without Python. Another window's player can be given it.
  get look() {
    const { step, point, angle, controls: { values }, state: { turn } } = this;
    return { turn, step, point, angle, values };
  }

  set look({ turn, step, point, angle, values }) {
    if (turn !== this.state.turn) return;
    Object.assign(this, { point, angle });
    Object.assign(this.controls.values, values);
    this.controls.show(this.state.controls);
    if (step !== this.step) this.stepTo(step);
    this.repaint(true);
  }

  tell(event = { type: "look" }) {
    this.host.tell?.(this.describe(event));
  }

  async send(event) {
    // Only if the answer is slow to come, so that a quick one neither flickers nor is talked over.
    const slow = setTimeout(() => this.foot.notify(this.host.waiting ?? "Waiting for Python..."), 600);
    this.asking++;
    try {
      const update = await this.host.ask(this.describe(event));
      if (update && this.state) this.apply(update);
      if (this.asking === 1) this.foot.notify("");
    } catch (error) {
      this.foot.notify(error.message, "kt-failed");
    }
    clearTimeout(slow);
    this.asking--;
  }

  onControl({ name, local }, value) {
    if (!local) return this.send({ type: "control", name, value });
    if (name === "table" && value) this.choose(null);
    if (name === "stretch") this.tell();
    this.repaint(true);
  }

  stepTo(step, playing = false) {
    this.step = clamp(step, 0, this.length - 1);
    if (!playing) this.play(false);
    this.host.stepped?.(this.step);
    this.repaint();
  }

  // What a clicker does. Returns whether there was anywhere to go.
  advance(change) {
    const { step } = this;
    this.stepTo(step + change);
    if (this.step !== step) return true;
    const forward = change > 0 && this.controls.data.forward?.enabled;
    if (forward) this.send({ type: "control", name: "forward" });
    return Boolean(forward);
  }

  typeDigit(digit) {
    const now = performance.now();
    this.typed = { at: now, digits: (now - this.typed?.at < 1000 ? this.typed.digits : "") + digit };
    this.stepTo(Number(this.typed.digits));
  }

  get interval() {
    return this.controls.data.speed.intervals[this.controls.values.speed];
  }

  play(playing) {
    this.playing = playing;
    clearTimeout(this.timer);
    if (playing) {
      this.stepTo((this.step + 1) % this.length, true);
      this.timer = setTimeout(() => this.play(this.step < this.length - 1), this.interval);
    }
    this.repaint();
  }

  choose(row) {
    if (row === this.point) return;
    this.point = row;
    if (row === null) this.tell({ type: "explain", point: null });
    else this.send({ type: "explain", point: row });
    this.repaint();
  }

  chooseBy(change) {
    if (this.state.tool !== "explain") return;
    const { rows } = this.scene.pictures[0], at = rows.indexOf(this.point);
    this.choose(rows.at(at < 0 ? Math.min(change, 0) : (at + change) % rows.length));
  }

  turn(across, down) {
    this.angle = [this.angle[0] + across, clamp(this.angle[1] + down, 0, 89)];
    this.repaint();
  }

  fullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else this.root.requestFullscreen?.();
    this.stage.focus({ preventScroll: true });
  }

  repaint(refit = false) {
    this.stale ||= refit;
    this.host.changed?.();
    this.pending ||= requestAnimationFrame((now) => {
      this.pending = 0;
      this.paint(now);
    });
  }

  // How far the centroids have come, from 0 to 1. Only a single step glides; a scrub jumps.
  glideAt(now) {
    const { step, scene } = this;
    if (step !== this.shownStep) {
      const length = this.playing ? Math.min(500, 0.6 * this.interval) : 500;
      const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      const glides = Math.abs(step - this.shownStep) === 1 && length > 50 && !calm;
      this.glide = glides && { start: now - 16, length, from: this.columns.map(({ painter }) => painter.shown) };
    }
    if (scene !== this.shownScene && this.state.kind !== "quiz") this.glide = null; // another run
    Object.assign(this, { shownStep: step, shownScene: scene });
    const t = this.glide ? Math.min((now - this.glide.start) / this.glide.length, 1) : 1;
    return t * t * (3 - 2 * t);
  }

  paint(now, resized = false) {
    const { root, stage, step, columns, point: row } = this;
    if (!this.state || ((resized || this.stale) && !this.body.clientWidth)) return; // out of sight
    const found = this.state.workings?.row === row ? this.state.workings : null;
    const known = found?.pictures[0][step - found.first];
    if (found && !known && this.asked !== found) {
      this.asked = found;
      this.send({ type: "explain", point: row });
    }
    const { lines, stretch, table } = this.controls.values;
    const workingOf = (i) => known && found.pictures[i][step - found.first];
    const before = columns[0].panel.content;
    columns.forEach((column, i) => column.write({
      step, stretch, table, working: workingOf(i), workings: row === null ? null : known && found.pictures[i],
    }));
    this.transport.show(this);
    this.foot.showPoint(row);
    this.showStatus();
    stage.setAttribute("aria-busy", this.playing); // a screen reader could not keep up
    this.remarks.forEach((node, i) => node.classList.toggle("kt-ghost", i !== Number(step === this.length - 1)));
    stage.classList.toggle("kt-explaining", Boolean(columns[0].panel.content));
    stage.classList.toggle("kt-stale", row !== null && !known);
    if (resized || this.stale) chooseLayout(this);
    const rearranged = resized || this.stale || (root.matches(".kt-fitted") && before !== columns[0].panel.content);
    if (rearranged) shrinkToFit(this, resized || this.stale || !before !== !columns[0].panel.content);

    const refit = this.stale || (rearranged && columns.some(({ painter }) => !painter.fits));
    const progress = this.glideAt(now), { angle, glide } = this;
    const moving = columns.map((column, i) => column.paint({
      step, refit, angle, lines, row, progress, working: workingOf(i), from: glide ? glide.from[i] : null,
    })).includes(true);
    this.stale = false;
    Object.assign(stage.dataset, { step, row: known ? row : -1, moving, turn: this.state.turn });
    if (moving) this.repaint();
  }
}
