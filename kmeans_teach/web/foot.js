// What is under the picture: folded controls, hints, and a way to choose a point without a pointer.

class Foot {
  constructor(player, { more, typed }) {
    [this.hint, this.keys, this.notice] = [make("span"), make("span", "kt-keys-on"), make("div", "kt-notice")];
    this.code = labelled(make("code"), { tabindex: 0 });
    const fold = (title, content) => make("details", "", make("summary", "", title), content);
    this.folds = make("div", "kt-folds",
      fold("More settings", more), fold("Type the starts", typed), fold("As a line of code", make("div", "", this.code)));
    const box = (this.box = labelled(make("input"), { type: "number", min: 0 }));
    box.onchange = () => {
      const row = box.value ? box.valueAsNumber : null;
      if (row === null || player.scene.pictures.some(({ rows }) => rows.includes(row))) player.choose(row);
      else this.notify(`The picture has no point ${box.value}.`, "kt-failed");
    };
    this.chooser = make("label", "kt-chooser", "Point number", box);
    const hints = make("div", "kt-stack", this.keys, make("span", "kt-keys-off", "Click the picture to use the keys."));
    this.node = make("div", "kt-foot", this.folds, make("div", "kt-hint", this.hint, hints), this.chooser,
      button("Full screen", () => player.fullScreen(), "kt-quiet kt-expand"));
    labelled(this.notice, { role: "status" });
  }

  load({ hint, keys, code, tool }) {
    put(this.hint, hint);
    put(this.keys, `Keys: ${keys}`);
    put(this.code, code ?? "");
    this.folds.hidden = !code;
    this.chooser.classList.toggle("kt-ghost", tool !== "explain");
  }

  showPoint(row) {
    if (row !== this.row) this.box.value = this.row = row;
  }

  notify(words, kind = "") {
    Object.assign(this.notice, { textContent: words, className: `kt-notice ${kind}` });
  }
}
