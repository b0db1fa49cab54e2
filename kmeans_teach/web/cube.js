// A cube, seen from [turn, tilt] in degrees, with its three far walls and their ticks.

class Cube {
  constructor(painter, angle) {
    const { canvas, em, view } = (this.painter = painter);
    const [turn, tilt] = angle.map((degrees) => (degrees * Math.PI) / 180);
    this.turn = [Math.cos(turn), Math.sin(turn)];
    this.tilt = [Math.cos(tilt), Math.sin(tilt)];
    const tall = this.tilt[0] + Math.SQRT2 * this.tilt[1]; // the most that any turn can make it
    const digits = Math.max(3, ...view.ticks.slice(0, 2).flat().map(([, label]) => label.length)); // long ticks push the names out
    this.side = Math.max(Math.min((canvas.width - 7.5 * em) / Math.SQRT2, (canvas.height - (2.25 + digits / 4) * em) / tall), 1);
    [this.width, this.height] = [Math.SQRT2 * this.side, tall * this.side];
    [this.left, this.top] = [(canvas.width - this.width) / 2 + 1.5 * em, 0.4 * em];
  }

  // From fractions of the cube to [x, y, depth], with depth about -1 to 1 from near to far.
  project(fractions) {
    const [x, y, z] = fractions.map((fraction) => fraction - 0.5), { turn, tilt, side } = this;
    const right = x * turn[0] - y * turn[1], back = x * turn[1] + y * turn[0];
    const up = z * tilt[0] + back * tilt[1], away = back * tilt[0] - z * tilt[1];
    return [this.left + this.width / 2 + right * side, this.top + this.height / 2 - up * side, 1.6 * away];
  }

  paint() {
    const { painter } = this, { ctx, em, rule, view } = painter;
    const far = [Number(this.turn[1] > 0), Number(this.turn[0] > 0), 0];
    for (const wall of [0, 1, 2]) {
      const [a, b] = [0, 1, 2].filter((axis) => axis !== wall);
      const on = (u, v) => this.project(Object.assign([...far], { [a]: u, [b]: v }));
      painter.line(rule, em / 14, [on(0, 0), on(1, 0), on(1, 1), on(0, 1), on(0, 0)]);
      Object.assign(ctx, { fillStyle: rule, globalAlpha: wall === 2 ? 0.35 : 0.15 }).fill();
      ctx.globalAlpha = 0.7;
      for (const [at] of view.ticks[a]) painter.line(rule, em / 16, [on(at, 0), on(at, 1)]);
      for (const [at] of view.ticks[b]) painter.line(rule, em / 16, [on(0, at), on(1, at)]);
      ctx.globalAlpha = 1;
    }
    this.written = [];
    const leftmost = [Number(this.turn[0] < 0), Number(this.turn[1] > 0), 0];
    this.paintEdge(0, [0, 1 - far[1], 0]);
    this.paintEdge(1, [1 - far[0], 0, 0]);
    this.paintEdge(2, leftmost);
  }

  // The ticks and the name along the edge that runs from this corner.
  paintEdge(axis, corner) {
    const { painter } = this, { ctx, em, muted } = painter, small = (ctx.font = painter.font(0.8 * em));
    const along = (at) => this.project(Object.assign([...corner], { [axis]: at }));
    const [[x0, y0], [x1, y1], [x, y]] = [0, 1, 0.5].map(along), length = Math.hypot(x1 - x0, y1 - y0);
    if (length < 5 * em) return; // seen end on
    const [middleX, middleY] = this.project([0.5, 0.5, 0.5]);
    const side = Math.sign((y0 - y1) * (x - middleX) + (x1 - x0) * (y - middleY)) || 1;
    const [dx, dy] = [(side * (y0 - y1)) / length, (side * (x1 - x0)) / length];
    let widest = 0;
    for (const [at, label] of painter.view.ticks[axis]) {
      const { width } = ctx.measureText(label), half = (Math.abs(dx) * width + Math.abs(dy) * em) / 2;
      const [tx, ty] = along(at), [lx, ly] = [tx + dx * (half + em / 3), ty + dy * (half + em / 3)];
      widest = Math.max(widest, half);
      const covers = ([ox, oy, other]) => Math.abs(lx - ox) < (width + other) / 2 && Math.abs(ly - oy) < 0.75 * em;
      if (at <= 0.04 || this.written.some(covers)) continue;
      this.written.push([lx, ly, width]);
      painter.text(label, lx, ly, muted, small);
    }
    const out = 2 * widest + 1.05 * em, slope = axis === 2 ? -Math.PI / 2 : Math.atan((y1 - y0) / (x1 - x0));
    const below = painter.canvas.height - (y + dy * out) - 0.6 * em; // a sloping name must not run off the bottom
    const room = Math.min(length + 2 * em, Math.max((2 * below) / Math.abs(Math.sin(slope)), 5 * em));
    painter.axisLabel(axis, x + dx * out, y + dy * out, slope, room);
  }

  paintRegions() {}
}
