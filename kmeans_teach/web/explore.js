// Paints the page that `explore` describes, and reports what is done to it. Python decides the rest.
//
// A host has `ask(event)`, which promises an answer; `keep(work)`, which saves the student's words
// and settings; `style()`, which promises the CSS for a report; and the words to show while `waiting`.

const PIECE = 3_000_000; // bytes of a file in one event
const NAMING_ATTRIBUTES = ["id", "for", "name", "aria-describedby"];

function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("That file could not be opened. Choose it again."));
    reader.readAsDataURL(blob);
  });
}

class Explorer {
  constructor(element, view, host) {
    Object.assign(this, { element, host, asking: 0, prefix: `kt${Math.random().toString(36).slice(2, 8)}-` });
    this.page = make("div");
    this.status = labelled(make("p", "kt-unseen"), { role: "status" });
    this.notice = labelled(make("div", "kt-notice"), { role: "status" });
    element.append(this.page, this.status, this.notice);
    element.classList.add("kt-explore");
    element.dataset.lmSuppressShortcuts = ""; // or JupyterLab would take the keys for its own
    for (const type of ["click", "input", "change"]) element.addEventListener(type, (event) => this.onUse(event));
    if (view) this.apply(view);
  }

  onUse({ type, target }) {
    if (type === "change" && target.type === "file" && target.files[0]) {
      this.upload(target.files[0]);
      target.value = ""; // so that the same file can be chosen again
    }
    const control = target.closest("[data-event]");
    if (!control) return;
    const event = JSON.parse(control.dataset.event), isButton = control.matches("button");
    if (type !== (isButton ? "click" : event.type === "write" ? "input" : "change")) return;
    if (!isButton) event[event.type === "write" ? "text" : "value"] = control.type === "checkbox" ? control.checked : control.value;
    this.focusNext = event.type === "go" ? "heading" : control.dataset.thenFocus;
    if (event.type === "write" && this.work) {
      // Words are saved as they are typed, since Python may be busy or gone.
      this.work.parts[event.part] = event.text;
      this.work.written_for[event.part] = event.subject;
      this.host.keep(this.work);
    }
    this.send(event);
  }

  async upload(file, focusNext = this.work?.step ? "heading" : "read") {
    Object.assign(this, { file, focusNext });
    for (let at = 0; at !== undefined && this.file === file; ) {
      const piece = toBase64(file.slice(at, at + PIECE));
      at = (await this.send(piece.then((text) => ({ type: "file", name: file.name, size: file.size, at, piece: text }))))?.wanted;
    }
  }

  /** Carry on from work that was saved. */
  restore(work) {
    return this.send({ type: "work", work });
  }

  async send(promised) {
    const notify = (words, kind) => Object.assign(this.notice, { textContent: words, className: `kt-notice ${kind}` });
    let answer;
    this.element.dataset.busy = "";
    this.asking++;
    try {
      const event = await promised;
      if (event.type !== "more") notify(this.host.waiting, "kt-waiting");
      answer = await this.host.ask(event);
      // An answer to an earlier event must not take back what has been typed or ticked since.
      if (answer.page) this.latest = { view: answer, isRestored: event.type === "work" };
      if (answer.download) await this.save(answer.download);
      if (this.asking === 1) notify("", "");
    } catch (error) {
      notify(error.message, "kt-failed");
    }
    if (--this.asking === 0 && this.latest) this.apply(this.latest.view, this.latest.isRestored);
    if (this.asking === 0) delete this.element.dataset.busy;
    return answer;
  }

  apply({ page, status, work, busy }, isRestored = true) {
    const hasChanged = JSON.stringify(work) !== JSON.stringify(this.work);
    Object.assign(this, { work, latest: null });
    if (hasChanged && !isRestored) this.host.keep(work);
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.paint(this.page, page);
    if (focused && !focused.isConnected) this.focusNext ??= "heading";
    if (!this.player?.element.isConnected) this.closePlayer();
    put(this.status, status);
    const next = this.focusNext && this.element.querySelector(`#${this.prefix}${this.focusNext}`);
    this.focusNext = null;
    next?.focus();
    if (busy) this.send({ type: "more" });
  }

  /** Change only what differs, so that the focus, the caret and open folds stay where they are. */
  paint(node, [tag, { key, value, checked, chart, ...attributes }, ...children]) {
    if (tag === "chart") return this.paintChart(node, chart);
    if (tag === "player") return (node.painted ??= this.openPlayer(node));
    for (const name of Object.keys({ ...node.painted, ...attributes })) {
      let text = attributes[name] ?? false;
      if (text && NAMING_ATTRIBUTES.includes(name)) text = text.replaceAll(/\S+/g, `${this.prefix}$&`);
      if (text === false) node.removeAttribute(name);
      else if (node.getAttribute(name) !== String(text)) node.setAttribute(name, text);
    }
    node.painted = attributes;
    const kindOf = (child) => (typeof child === "string" ? "text" : [child[0], child[1].key ?? child[1].class].join(" "));
    const spare = [...node.childNodes];
    const wanted = children.map((child) => {
      const at = spare.findIndex((old) => old.kind === kindOf(child));
      const made = () => (typeof child === "string" ? new Text() : make(["chart", "player"].includes(child[0]) ? "div" : child[0]));
      return at < 0 ? Object.assign(made(), { kind: kindOf(child) }) : spare.splice(at, 1)[0];
    });
    for (const old of spare) old.remove();
    wanted.forEach((child, at) => {
      if (node.childNodes[at] !== child) node.insertBefore(child, node.childNodes[at] ?? null);
      if (child.kind === "text") put(child, children[at]);
      else this.paint(child, children[at]);
    });
    if (value !== undefined && node.value !== String(value)) node.value = value;
    if (checked !== undefined) node.checked = checked;
  }

  paintChart(node, chart) {
    if (node.painted === JSON.stringify(chart)) return;
    const view = new ChartView();
    view.load(unpack(chart));
    node.replaceChildren(view.node);
    node.painted = JSON.stringify(chart);
  }

  async openPlayer(node) {
    const { player: view } = (await this.send({ type: "player" })) ?? {};
    if (!view || !node.isConnected) return;
    const ask = async (event) => (await this.host.ask({ type: "player", event })).player;
    this.closePlayer();
    this.player = new Player(node, view, { ask, waiting: this.host.waiting });
  }

  closePlayer() {
    this.player?.close();
    this.player = null;
  }

  async save({ name, bytes, ...report }) {
    const file = new Blob([bytes === undefined ? await this.asHtml(report) : fromBase64(bytes)]);
    Object.assign(make("a"), { href: URL.createObjectURL(file), download: name }).click();
    put(this.status, `${name} is with your downloads.`);
  }

  /** A page with no script. Its picture is the player's, in colours for paper. */
  async asHtml({ page, player: view }) {
    const main = make("main"), stage = styled(make("div", "kt-on-paper"), { position: "fixed", left: "-9999px", width: "1400px" });
    this.paint(main, page);
    document.body.append(stage);
    const player = new Player(stage, view, {});
    player.paint(performance.now());
    main.querySelector("img").src = stage.querySelector("canvas").toDataURL();
    player.close();
    stage.remove();
    const file = document.implementation.createHTMLDocument(main.querySelector("h1").textContent);
    file.documentElement.lang = "en";
    file.head.prepend(labelled(make("meta"), { charset: "utf-8" }));
    file.head.append(labelled(make("meta"), { name: "viewport", content: "width=device-width, initial-scale=1" }), make("style", "", await this.host.style()));
    file.body.className = "kt-explore kt-report kt-on-paper";
    file.body.append(main);
    return `<!doctype html>\n${file.documentElement.outerHTML}`;
  }
}
