// Words on the picture. Only here is their true size known.

const EIGHTHS = [1, 3, 7, 5, 2, 0, 4, 6]; // of a turn. Up and to the right is the usual place.
const UP_OR_DOWN = [2, 6]; // for points on a line

// The first place in the frame that hits the fewest boxes, trying each way at each distance in `outs`.
// A box is [x, y, half its width, half its height]. The one chosen is added to `taken`.
function placeLabel({ left, top, width, height }, [x, y], [half, tall], outs, taken, ways = EIGHTHS) {
  const places = outs.flatMap((out) => ways.map((eighths) => {
    const way = [Math.cos((eighths * Math.PI) / 4), -Math.sin((eighths * Math.PI) / 4)];
    const tip = [x + way[0] * out, y + way[1] * out];
    return { way, tip, out, box: [tip[0] + Math.round(way[0]) * half, tip[1] + Math.round(way[1]) * 1.1 * tall, half, tall] };
  }));
  const inside = places.filter(({ box: [x, y] }) =>
    x - half > left && x + half < left + width && y - tall > top && y + tall < top + height);
  const hits = ({ box: [x, y] }) => taken.filter(([tx, ty, across, up]) =>
    Math.abs(x - tx) <= half + across && Math.abs(y - ty) <= tall + up).length;
  const choices = inside.length ? inside : places, counts = choices.map(hits);
  const place = choices[counts.indexOf(Math.min(...counts))];
  taken.push(place.box);
  return place;
}

// A name that has to go far from its point is joined to it by a thin line.
function paintLabels(painter, centroids, pins) {
  const { ctx, em, big, radius, picture: { labels } } = painter;
  const spots = labels.map(([position]) => painter.toPixels(position));
  const ways = spots.every(([, y]) => y === spots[0][1]) ? UP_OR_DOWN : EIGHTHS;
  const taken = [...pins, ...centroids.map(([x, y]) => [x, y, 0.9 * big, 0.9 * big]), ...spots.map(([x, y]) => [x, y, radius / 2, radius / 2])];
  labels.forEach(([, words], i) => {
    ctx.font = painter.font(0.88 * em, 600);
    const size = [ctx.measureText(words).width / 2 + em / 8, 0.45 * em];
    const { tip, out, box } = placeLabel(painter.frame, spots[i], size, [1.3 * radius, 1.35 * big, 2.2 * em, 3.6 * em], taken, ways);
    if (out > 1.5 * big) painter.line(painter.muted, em / 16, [spots[i], tip]);
    painter.caption(words, box[0], box[1]);
  });
}

// Pins keep well clear of where the centroids end, so that they hold still and point at none.
// Returns the boxes that they cover.
function paintPins(painter) {
  const { ctx, em, ink, paper, big, frame, picture } = painter, radius = Math.max(painter.radius * 2.2, em * 0.6);
  const taken = painter.spots(painter.centroidSet(picture.frames.at(-1).centroids[1])).map(([x, y]) => [x, y, 3 * big, 3 * big]);
  taken.push(...picture.labels.map(([position]) => [...painter.toPixels(position).slice(0, 2), radius, radius]));
  return picture.pins.flatMap(([position, words]) => {
    const [x, y] = painter.toPixels(position), font = (ctx.font = painter.font(0.9 * em, 600));
    const size = [ctx.measureText(words).width / 2 + em / 3, 0.65 * em];
    const { way, tip, box: [cx, cy, half, tall] } = placeLabel(frame, [x, y], size, [0.15 * frame.height], taken);
    painter.line(ink, em / 10, [[x + way[0] * radius, y + way[1] * radius], tip]);
    paintMark(ctx, { ...painter.ring, radius, weight: em / 5 }, x, y);
    Object.assign(ctx, { fillStyle: ink }).fillRect(cx - half, cy - tall, 2 * half, 2 * tall);
    painter.text(words, cx, cy, paper, font);
    return [[cx, cy, half, tall], [x, y, radius, radius], [(x + tip[0]) / 2, (y + tip[1]) / 2, 1.5 * em, 1.5 * em]];
  });
}
