// The canvas painter: one picture of a scene. Every position, colour and label comes from Python.

const MOST_LINES = 2000;
const DEPTHS = 6; // a cube's points come in this many sizes and hazes

class Painter {
  constructor(canvas) {
    this.canvas = canvas;
    this.ctx = canvas.getContext("2d");
    this.centroids = []; // where they were last drawn, as one flat list of positions
  }

  // Called whenever the size, theme, view or scene changes.
  fit(scene, picture, view, angle) {
    const { canvas } = this, css = getComputedStyle(canvas);
    const { color: ink, backgroundColor: paper, outlineColor: muted, borderTopColor: rule, fontFamily } = css;
    const em = parseFloat(css.fontSize) * devicePixelRatio;
    if (!this.layer || !this.fits) {
      canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
      canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
      this.layer = new PointLayer(canvas.width, canvas.height);
    }
    this.smallest = em * css.getPropertyValue("--kt-smallest"); // of any words, on a slide
    Object.assign(this, { scene, picture, view, em, ink, paper, muted, rule, fontFamily });
    this.dimensions = view.low.length;
    const n = picture.rows.length;
    [this.xs, this.ys, this.depths] = [0, 1, 2].map(() => new Float32Array(n));
    [this.labels, this.kinds] = [0, 1].map(() => new Int32Array(n));
    this.look(angle);

    const { width } = this.frame;
    const radius = (this.radius = Math.max(picture.radius * width, 0.9));
    const depths = this.isCube ? Array.from({ length: DEPTHS }, (_, i) => i / (DEPTHS - 1)) : [0];
    const marks = (size, stroke, weight) => depths.flatMap((depth) =>
      [scene.unassigned, ...picture.styles].map((style) => ({
        shape: style.shape, radius: radius * size * (style.size ?? 1) * (this.isCube ? 1.2 - 0.5 * depth : 1), fill: style.colour,
        stroke: stroke ?? style.edge, weight: radius * Math.max(weight, style.outline ?? 0), haze: 0.55 * depth, paper,
      })));
    this.plain = marks(1, null, radius > 2 * devicePixelRatio ? 0.16 : 0);
    this.bold = marks(1.3, ink, 0.42);
    const ring = Math.max(radius * 1.95, 2.5);
    this.ring = { shape: scene.unassigned.shape, radius: ring, stroke: ink, weight: ring / 6.5 };
    this.big = clamp(width / 42, 0.65 * em, 1.1 * em) * (picture.centroids.length > 12 ? 0.8 : 1);
  }

  get isCube() {
    return this.dimensions === 3;
  }

  get fits() {
    const { width, height, clientWidth, clientHeight } = this.canvas;
    return width === Math.round(clientWidth * devicePixelRatio) && height === Math.round(clientHeight * devicePixelRatio);
  }

  // Place every point. The camera keeps straight lines straight, so a step along each axis tells all.
  look(angle) {
    this.angle = angle;
    this.frame = this.isCube ? new Cube(this, angle) : new Flat(this, this.scene.aspect);
    const { left, top, width, height } = this.frame;
    this.canvas.dataset.frame = [left, top, width, height].map((size) => size / devicePixelRatio).join(" ");
    const { dimensions, picture: { positions } } = this, zero = this.view.low.map(() => 0);
    const origin = this.toPixels(zero), steps = zero.map((_, axis) => this.toPixels(zero.with(axis, 1)));
    [this.xs, this.ys, this.depths].forEach((out, part) => {
      out.fill(origin[part]);
      steps.forEach((step, axis) => {
        const rate = step[part] - origin[part];
        if (rate) for (let i = 0; i < out.length; i++) out[i] += rate * positions[i * dimensions + axis];
      });
    });
    this.painted = null;
  }

  toPixels(position) {
    const { low, high } = this.view;
    return this.frame.project(low.map((start, axis) => (position[axis] - start) / (high[axis] - start)));
  }

  fromPixels(spot) {
    const { low, high } = this.view;
    return this.frame.fractions(spot).map((fraction, axis) => low[axis] + fraction * (high[axis] - low[axis]));
  }

  centroidSet(index) {
    const size = this.dimensions * this.picture.centroids.length;
    return this.picture.centroidSets.subarray(index * size, (index + 1) * size);
  }

  spots(centroids) {
    const { dimensions } = this;
    return this.picture.centroids.map((_, c) => this.toPixels(centroids.subarray(c * dimensions, (c + 1) * dimensions)));
  }

  // `glide` runs from 0, at the centroids and regions in `from`, to 1, at this frame's own.
  draw({ index, marked, glide, from, lines, point, working, pointer: { aim, held, stroke } }) {
    const { ctx, picture, canvas, scene } = this;
    const frame = picture.frames[index], [trailStart, set] = frame.centroids;
    if (this.painted !== `${index} ${marked}`) this.paintPoints(index, marked);
    this.centroids = this.centroidSet(set).map((to, i) =>
      glide < 1 ? from.centroids[i] + (to - from.centroids[i]) * glide : to);
    const spots = this.spots(this.centroids);
    const placed = (frame.placed ?? [...spots.keys()]).toSorted((a, b) => spots[b][2] - spots[a][2]);

    ctx.clearRect(0, 0, canvas.width, canvas.height);
    ctx.lineJoin = ctx.lineCap = "round";
    this.frame.paint();
    if (glide < 1) this.frame.paintRegions(from.set, scene.shade * (1 - glide));
    if (!frame.placed) this.frame.paintRegions(set, scene.shade * glide);
    if (this.isCube) for (const c of placed) this.paintPlumbLine(c, spots[c]);
    if (lines) this.paintLines(spots);
    if (picture.backdrop) paintBackdrop(this, frame);
    const [first, end, bold] = frame.links ?? [0, 0, 0];
    paintLinks(this, picture.links.subarray(2 * first, 2 * end), this.muted, this.em / 14);
    paintLinks(this, picture.links.subarray(2 * (end - bold), 2 * end), this.ink, this.em / 4);
    ctx.drawImage(this.layer.canvas, 0, 0);
    paintCircles(this, frame.circled ?? [], this.em / 10);
    if (set > trailStart) this.paintTrails(trailStart, set, spots);
    if (point >= 0) this.paintChoice(point, placed, spots, working);
    if (scene.handles) {
      this.spots(this.centroidSet(0)).forEach((spot, c) => this.paintHandle(c, c === held && aim ? aim : spot, c === held));
    }
    const pins = paintPins(this);
    for (const c of placed) this.paintCentroid(c, ...spots[c]);
    paintLabels(this, spots, pins);
    for (const [x, y] of stroke) paintMark(ctx, this.plain[0], x, y);
    if (aim?.byKeys) this.paintAim(...aim);
    this.shown = { centroids: this.centroids, set };
  }

  paintPoints(index, marked) {
    const { picture, labels, kinds, depths } = this, { moves: [first, end], ringed, swell } = picture.frames[index];
    labels.fill(-1);
    for (let m = 0; m < end; m++) labels[picture.moved[m]] = picture.targets[m] - 1;
    const layers = this.isCube ? Array.from({ length: DEPTHS }, () => []) : null;
    for (let i = 0; i < labels.length; i++) {
      const depth = layers ? clamp(((depths[i] + 1) * DEPTHS) >> 1, 0, DEPTHS - 1) : 0;
      kinds[i] = depth * (picture.styles.length + 1) + labels[i] + 1;
      layers?.[depth].push(i);
    }
    this.layer.paint(this.xs, this.ys, [
      { marks: this.plain, kinds, swells: swell, only: layers && [].concat(...layers.reverse()) },
      { marks: this.bold, kinds, only: marked ? picture.marked : [] },
      { marks: [this.ring], only: ringed ? picture.moved.subarray(first, end) : [] },
    ]);
    this.painted = `${index} ${marked}`;
  }

  font(size, weight = 400) {
    return `${weight} ${Math.max(size, this.smallest)}px ${this.fontFamily}`;
  }

  line(colour, weight, points, dash = []) {
    const { ctx } = this;
    ctx.beginPath();
    for (const [x, y] of points) ctx.lineTo(x, y);
    Object.assign(ctx, { strokeStyle: colour, lineWidth: weight }).setLineDash(dash);
    ctx.stroke();
    ctx.setLineDash([]);
  }

  text(words, x, y, colour, font, textAlign = "center") {
    Object.assign(this.ctx, { fillStyle: colour, font, textAlign, textBaseline: "middle" }).fillText(words, x, y);
  }

  // Words with a pale rim, so that they can be read over points and lines.
  caption(words, x, y) {
    const { ctx, em } = this, font = this.font(0.88 * em, 600);
    Object.assign(ctx, { font, textAlign: "center", textBaseline: "middle", strokeStyle: this.paper, lineWidth: em / 4 });
    const half = ctx.measureText(words).width / 2;
    x = clamp(x, half, this.canvas.width - half);
    ctx.strokeText(words, x, y);
    this.text(words, x, y, this.ink, font);
  }

  axisLabel(axis, x, y, slope, room) {
    const { ctx, em } = this;
    ctx.translate(x, y);
    ctx.rotate(slope);
    this.picture.axes[axis].split("\n").forEach((words, line) => {
      const wanted = line ? 0.8 * em : em;
      ctx.font = this.font(wanted);
      const size = wanted * Math.min(1, room / ctx.measureText(words).width);
      if (size < this.smallest) words = this.cut(words, room, this.font(size));
      this.text(words, 0, line * 1.05 * em, line ? this.muted : this.ink, this.font(size));
    });
    ctx.resetTransform();
  }

  cut(words, room, font) {
    this.ctx.font = font;
    while (words.length > 2 && this.ctx.measureText(words).width > room) words = `${words.slice(0, -2)}…`;
    return words;
  }

  paintLines(spots) {
    const { ctx, labels, xs, ys } = this, stride = Math.ceil(labels.length / MOST_LINES);
    ctx.globalAlpha = labels.length > 500 ? 0.25 : 0.5;
    for (let i = 0; i < labels.length; i += stride) {
      const style = this.picture.centroids[labels[i]];
      if (style) this.line(style.colour, devicePixelRatio, [[xs[i], ys[i]], spots[labels[i]]]);
    }
    ctx.globalAlpha = 1;
  }

  // From a centroid straight down to the cube's floor, which shows how far back it is.
  paintPlumbLine(c, spot) {
    const foot = this.toPixels([this.centroids[3 * c], this.centroids[3 * c + 1], this.view.low[2]]);
    const { colour } = this.picture.centroids[c];
    this.line(colour, this.em / 9, [spot, foot], [this.em / 4]);
    paintMark(this.ctx, { ...this.ring, radius: this.big / 3.5, fill: colour, weight: 0 }, foot[0], foot[1]);
  }

  paintTrails(start, end, spots) {
    const stride = Math.ceil((end - start) / 200), past = [];
    for (let set = start; set < end; set += stride) past.push(this.spots(this.centroidSet(set)));
    const stop = { ...this.ring, radius: this.big / 5, fill: this.paper, weight: this.big / 10 };
    this.picture.centroids.forEach((style, c) => {
      const trail = [...past.map((old) => old[c]), spots[c]];
      this.line(this.paper, this.big / 2.4, trail);
      this.line(style.colour, this.big / 4.5, trail);
      for (const [x, y] of trail.slice(0, 30)) paintMark(this.ctx, stop, x, y);
    });
  }

  paintChoice(point, placed, spots, working) {
    const { em, ink, paper, ctx } = this, here = [this.xs[point], this.ys[point]];
    const winner = working?.lines.find((line) => line.winner)?.cluster, [heavy = [], ...others] = working?.links ?? [];
    paintCircles(this, [point], em / 6);
    paintLinks(this, others.flat(), ink, em / 11, [em / 3]);
    paintLinks(this, heavy, ink, em / 5);
    for (const c of placed) {
      // Where distance runs along a grid of streets, so does the line.
      const way = this.picture.streets ? [here, [spots[c][0], here[1]], spots[c]] : [here, spots[c]];
      if (c === winner) this.line(paper, em / 3, way);
      this.line(ink, c === winner ? em / 5 : em / 11, way, c === winner ? [] : [em / 3]);
    }
    const radius = Math.max(this.radius, em / 3.5);
    paintMark(ctx, { ...this.ring, radius: 2.2 * radius, fill: paper, weight: em / 6 }, ...here);
    paintMark(ctx, { ...this.plain[this.labels[point] + 1], radius: 1.15 * radius }, ...here);
  }

  paintCentroid(c, x, y, depth) {
    const { shape, colour, text, tag, caption } = this.picture.centroids[c], radius = this.big * (1 - 0.18 * depth);
    paintMark(this.ctx, { shape, radius, stroke: this.paper, weight: radius / 2.2 }, x, y);
    paintMark(this.ctx, { shape, radius, fill: colour, stroke: this.ink, weight: radius / 6 }, x, y);
    this.text(tag, x, y + radius * 0.07, text, this.font(radius * (tag.length > 1 ? 0.95 : 1.2), 700));
    if (caption) this.caption(caption, x, y + 1.4 * radius + 0.6 * this.em);
  }

  paintHandle(c, [x, y], held) {
    const { ctx, ink, big } = this, ring = { ...this.ring, radius: big * (held ? 2.2 : 1.9) };
    ctx.globalAlpha = 0.55;
    paintMark(ctx, { ...ring, fill: this.paper, weight: 0 }, x, y);
    Object.assign(ctx, { globalAlpha: 1 }).setLineDash([big / 3.5]);
    paintMark(ctx, { ...ring, weight: big / 7 }, x, y);
    ctx.setLineDash([]);
    const { shape, colour, tag } = this.picture.centroids[c];
    paintMark(ctx, { shape, radius: big * 0.85, fill: this.paper, stroke: colour, weight: big / 5 }, x, y);
    this.text(tag, x, y + big * 0.07, ink, this.font(big, 700));
  }

  paintAim(x, y) {
    for (const [colour, weight] of [[this.paper, this.em / 4], [this.ink, this.em / 10]]) {
      for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
        this.line(colour, weight, [0.6, 1.5].map((out) => [x + dx * out * this.em, y + dy * out * this.em]));
      }
    }
  }
}
