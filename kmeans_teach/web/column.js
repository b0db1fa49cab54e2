// One picture with its words. A comparison has two.

class Column {
  constructor(player) {
    this.painter = new Painter(labelled(make("canvas"), { role: "img" }));
    this.pointer = new Pointer(this.painter, player);
    this.commentary = new Commentary();
    this.panel = new Panel();
    this.title = make("div", "kt-title");
    this.note = make("p");
    this.longestNote = make("p", "kt-ghost");
    [this.legend, this.numbers] = [make("div", "kt-legend"), make("div")];
    const figure = make("div", "kt-figure", this.painter.canvas, this.legend,
      make("div", "kt-stack kt-note", this.note, this.longestNote), this.numbers);
    this.node = make("div", "kt-column", this.title, figure, this.commentary.node, this.panel.node);
  }

  load(scene, picture) {
    Object.assign(this, { scene, picture });
    this.commentary.load(picture);
    this.panel.show(null); // it may name clusters that this picture does not have
    put(this.title, picture.title);
    put(this.longestNote, picture.views.at(-1).note);
    this.legend.replaceChildren(...picture.legend.map(([style, tag]) => clusterKey({ ...style, tag })));
    this.numbers.replaceChildren(numbersFold((picture.backdrop ?? picture).numbers));
  }

  // `workings` is undefined while the chosen point's arithmetic is on its way.
  write({ step, stretch, table, workings, working }) {
    const { picture, panel } = this;
    this.index = Math.min(step, picture.frames.length - 1);
    this.view = picture.views.at(stretch ? -1 : 0);
    this.commentary.show(this.index);
    put(this.note, this.view.note);
    this.painter.canvas.setAttribute("aria-label", `${this.view.description} ${picture.frames[this.index].description ?? ""}`.trim());
    panel.node.setAttribute("aria-live", workings === null ? "off" : "polite"); // a table is too long to hear
    if (working) panel.show(working, workings, (one) => drawWorking(one, picture, this.scene.unassigned));
    else if (workings === undefined) return;
    else if (table && picture.tables.length) panel.show(picture.tables[this.index], picture.tables, (one) => drawTable(one, picture.centroids));
    else panel.show(null);
  }

  // Returns whether the centroids are still on their way.
  paint({ step, refit, angle, lines, row, working, from, progress }) {
    const { painter, picture, index, pointer } = this;
    if (refit) painter.fit(this.scene, picture, this.view, angle);
    else if (painter.isCube && painter.angle !== angle) painter.look(angle);
    const target = painter.centroidSet(picture.frames[index].centroids[1]);
    const glide = from?.centroids.some((x, i) => x !== target[i]) ? progress : 1;
    painter.draw({
      index, marked: step >= picture.markedFrom, glide, from, lines, working, pointer,
      point: row === null ? -1 : picture.rows.indexOf(row),
    });
    return glide < 1;
  }
}
