// Marks that belong to points: lines between two of them, and circles round one.

// `pairs` is a flat list of points, two for each line.
function paintLinks(painter, pairs, colour, weight, dash = []) {
  const { ctx, xs, ys } = painter;
  ctx.beginPath();
  pairs.forEach((point, i) => ctx[i % 2 ? "lineTo" : "moveTo"](xs[point], ys[point]));
  Object.assign(ctx, { strokeStyle: colour, lineWidth: weight }).setLineDash(dash);
  ctx.stroke();
  ctx.setLineDash([]);
}

function paintCircles(painter, points, weight) {
  const { ctx, xs, ys, ink, frame: { left, top, width, height }, picture: { circle } } = painter;
  if (!circle.length || !points.length) return;
  const [x0, y0] = painter.toPixels([0, 0, 0]), outline = new Path2D();
  for (const [x, y] of circle.map((corner) => painter.toPixels(corner))) outline.lineTo(x - x0, y - y0);
  ctx.save();
  ctx.beginPath();
  ctx.rect(left, top, width, height);
  ctx.clip();
  Object.assign(ctx, { strokeStyle: ink, lineWidth: weight, globalAlpha: points.length > 10 ? 0.3 : 1 });
  for (const point of points) {
    ctx.setTransform(1, 0, 0, 1, xs[point], ys[point]);
    ctx.stroke(outline);
  }
  ctx.restore();
}
