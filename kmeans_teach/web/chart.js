// A chart: beside a picture, behind points that have no coordinates, or on its own.
// It is SVG, so it prints sharply and follows the size and colour of the text around it.

const CHART_WEIGHTS = { curve: 0.14, dots: 0.55, lines: 0.09, bars: 0 }; // in em

// A function from a step to a series' path, in a box of 100 by 100.
function seriesPath({ kind, corners, items, since }) {
  const pieces = Array.from({ length: items.length / (2 * corners) }, (_, item) => {
    const spots = Array.from({ length: corners }, (_, corner) => {
      const at = 2 * (item * corners + corner);
      return [(100 * items[at]).toFixed(2), (100 - 100 * items[at + 1]).toFixed(2)];
    });
    if (kind === "curve") return `${item ? "L" : "M"}${spots[0]}`;
    if (kind === "bars") return `M${spots[0]}H${spots[1][0]}V${spots[1][1]}H${spots[0][0]}Z`;
    return `M${spots.join("L")}${kind === "dots" ? "h0.001" : ""}`;
  });
  // Only the steps so far are drawn, so that the chart gives nothing away.
  return (step) => pieces.slice(0, since ? since.findLastIndex((first) => first <= step) + 1 : undefined).join("");
}

class ChartView {
  constructor() {
    this.caption = make("div", "kt-cost-label");
    this.plot = make("div", "kt-chart");
    this.node = make("div", "kt-cost");
  }

  load(chart) {
    this.chart = chart;
    this.node.hidden = !chart;
    if (!chart) return;
    const { x, y, series, large, description, numbers } = chart, percent = (at) => `${100 * at}%`;
    this.paths = series.map((one) => {
      const look = { [one.kind === "bars" ? "fill" : "stroke"]: one.colour || "var(--kt-ink)", strokeWidth: `${one.weight * CHART_WEIGHTS[one.kind]}em` };
      return [styled(svg("path", { class: `kt-${one.kind}-series` }), look), seriesPath(one)];
    });
    this.upright = make("span", "kt-cursor", (this.dot = make("span")));
    this.level = make("span", "kt-level");
    this.plot.replaceChildren(
      ...y.ticks.map(([at, label]) => styled(make("span", "kt-tick", label), { bottom: percent(at) })),
      ...x.ticks.map(([at, label]) => styled(make("span", "kt-x-tick", label), { left: percent(at), maxWidth: percent(1 / x.ticks.length) })),
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true }, ...this.paths.map(([path]) => path)),
      this.upright, this.level);
    labelled(this.plot, { role: "img", "aria-label": description || chart.title });
    this.plot.style.marginLeft = `${Math.max(0, ...y.ticks.map(([, label]) => label.length)) * 0.8 + 1}ch`;
    this.node.classList.toggle("kt-large", large);
    this.node.replaceChildren(this.caption, y.label && make("div", "kt-y-label", y.label), this.plot,
      x.ticks.length ? make("div", "kt-x-label", x.label) : "", numbersFold(numbers));
    this.show();
  }

  show({ step = Infinity, caption, cursor: [x, y] } = this.chart) {
    put(this.caption, caption || this.chart.title);
    for (const [path, at] of this.paths) {
      const d = at(step);
      if (path.getAttribute("d") !== d) path.setAttribute("d", d);
    }
    const since = this.chart.numbers?.since;
    if (since) this.node.querySelectorAll("tr:has([scope=row])").forEach((row, at) => (row.hidden = since[at] > step));
    Object.assign(styled(this.upright, { left: `${100 * x}%` }), { hidden: x === null });
    Object.assign(styled(this.dot, { bottom: `${100 * y}%` }), { hidden: y === null });
    Object.assign(styled(this.level, { bottom: `${100 * y}%` }), { hidden: y === null || x !== null });
  }
}

// The same chart on the canvas, where positions are fractions of the view.
function paintBackdrop(painter, { step, cursor: [x, y] }) {
  const { ctx, em, ink, picture: { backdrop } } = painter;
  const [[left, top], [right, bottom]] = [backdrop.box[0], backdrop.box[1]].map((corner) => painter.toPixels(corner));
  const toCanvas = new DOMMatrix([(right - left) / 100, 0, 0, (bottom - top) / 100, left, top]);
  for (const series of backdrop.series) {
    const path = new Path2D(), colour = series.colour || ink;
    path.addPath(new Path2D((series.path ??= seriesPath(series))(step)), toCanvas);
    Object.assign(ctx, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.5 * em * series.weight * CHART_WEIGHTS[series.kind] });
    ctx[series.kind === "bars" ? "fill" : "stroke"](path);
  }
  const level = bottom + y * (top - bottom);
  if (x === null && y !== null) painter.line(ink, em / 11, [[left, level], [right, level]], [em / 3]);
}

// The numbers of a chart or a picture, folded away.
function numbersFold(numbers) {
  return numbers ? make("details", "kt-numbers", make("summary", "", "As a table"), ...drawTable(numbers)) : "";
}
