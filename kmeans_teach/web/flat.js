// A flat frame: where a position falls on the canvas, and the axes and regions behind the points.

class Flat {
  constructor(painter, aspect) {
    const { ctx, canvas, em, view, picture } = (this.painter = painter);
    ctx.font = painter.font(0.85 * em);
    const [under, beside] = picture.axes.map((label) => (label.includes("\n") ? 1.05 * em : 0));
    const margin = Math.max(0, ...view.ticks[1].map(([, t]) => ctx.measureText(t).width)) + 2.1 * em + beside;
    const room = canvas.width - margin - 0.7 * em;
    const width = Math.max(Math.min(room, (canvas.height - 3.3 * em - under) * aspect), 1);
    Object.assign(this, { left: margin + (room - width) / 2, top: 0.5 * em, width, height: width / aspect, margin });
  }

  // From fractions of the frame to [x, y, depth].
  project([across, up]) {
    return [this.left + across * this.width, this.top + (1 - up) * this.height, 0];
  }

  // The reverse, held inside the frame.
  fractions([x, y]) {
    return [(x - this.left) / this.width, 1 - (y - this.top) / this.height].map((f) => clamp(f, 0.01, 0.99));
  }

  paint() {
    const { painter, left, top, width, height } = this, { ctx, em, muted, rule } = painter;
    const bottom = top + height, small = (ctx.font = painter.font(0.85 * em));
    const [across, up] = painter.view.ticks;
    const crowded = across.reduce((sum, [, t]) => sum + ctx.measureText(t).width + em, 0) > width;
    across.forEach(([at, label], i) => {
      painter.line(muted, em / 14, [[left + at * width, bottom], [left + at * width, bottom + em / 4]]);
      if (!crowded || i % 2) painter.text(label, left + at * width, bottom + 0.85 * em, muted, small);
    });
    for (const [at, label] of up) {
      const y = bottom - at * height;
      painter.line(muted, em / 14, [[left - em / 4, y], [left, y]]);
      painter.text(label, left - 0.45 * em, y, muted, small, "right");
    }
    Object.assign(ctx, { strokeStyle: rule, lineWidth: em / 14 }).strokeRect(left, top, width, height);
    painter.axisLabel(0, left + width / 2, bottom + 2.1 * em, 0, width);
    painter.axisLabel(1, left - this.margin + 0.7 * em, top + height / 2, -Math.PI / 2, height);
  }

  paintRegions(centroidSet, opacity) {
    const { ctx, em, muted, picture: { centroids }, view: { corners, ends } } = this.painter;
    centroids.forEach((style, c) => {
      const region = centroidSet * centroids.length + c;
      ctx.beginPath();
      for (let i = ends[region]; i < ends[region + 1]; i++) {
        ctx.lineTo(...this.project(corners.subarray(2 * i, 2 * i + 2)));
      }
      ctx.closePath();
      Object.assign(ctx, { fillStyle: style.colour, globalAlpha: opacity }).fill();
      Object.assign(ctx, { strokeStyle: muted, lineWidth: em / 16 }).stroke();
    });
    ctx.globalAlpha = 1;
  }
}
