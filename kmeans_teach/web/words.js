// The text beside the picture.

// The heading, the sentence, the line of the algorithm, and the chart.
class Commentary {
  constructor() {
    this.sentence = labelled(make("p", "kt-sentence"), { role: "status" });
    this.heading = labelled(make("div", "kt-heading"), { role: "status" });
    this.longest = make("p", "kt-ghost"); // unseen, it holds the room that the sentences need
    this.places = labelled(make("p", "kt-unseen"), { role: "status" });
    this.recipe = make("ol", "kt-recipe");
    this.chart = new ChartView();
    this.node = make("div", "kt-commentary", this.heading,
      make("div", "kt-stack", this.sentence, this.longest, this.places), this.recipe, this.chart.node);
  }

  load(picture) {
    const { frames, recipe, chart } = (this.picture = picture);
    put(this.longest, frames.reduce((a, { sentence }) => (sentence.length > a.length ? sentence : a), ""));
    this.recipe.replaceChildren(...recipe.map((line) => make("li", "", line)));
    this.chart.load(chart);
  }

  show(index) {
    const frame = this.picture.frames[index];
    put(this.heading, frame.heading);
    put(this.sentence, frame.sentence);
    put(this.places, frame.description ?? "");
    [...this.recipe.children].forEach((item, i) => item.setAttribute("aria-current", i === frame.line && "step"));
    if (this.picture.chart) this.chart.show(frame);
  }
}

// The chosen point's arithmetic, or a table.
class Panel {
  constructor() {
    this.node = labelled(make("div", "kt-panel"), { "aria-atomic": true });
  }

  // `all` has one for every step to hand. The fullest, unseen, sets the height, so nothing jumps.
  show(content, all, draw) {
    const fresh = all !== this.all;
    if (fresh && all) {
      const size = (one) => JSON.stringify([one, one.mean]).length;
      const fullest = all.map((one) => [size(one), one]).reduce((a, b) => (b[0] > a[0] ? b : a))[1];
      this.ghost = make("div", "kt-ghost", ...draw(fullest));
    }
    if (fresh || content !== this.content) {
      this.node.replaceChildren(...(content ? [make("div", "kt-working", ...draw(content)), this.ghost] : []));
    }
    Object.assign(this, { content, all });
  }
}

function clusterKey({ glyph, colour, edge, outline, tag }) {
  const look = { color: colour, webkitTextStroke: outline ? `0.12em ${edge}` : "" };
  return make("span", "kt-cluster", labelled(styled(make("span", "", glyph), look), { "aria-hidden": true }), ` ${tag}`);
}

function drawWorking({ title, values, features, lines, verdict, mean }, { styles, centroids }, unassigned) {
  const shared = features.length > 1;
  const rows = lines.map(({ cluster, tag, formula, result, shares, winner }) => {
    const bars = shares.map((share, f) => Object.assign(
      styled(make("span", `kt-share-${f}`, share >= 40 ? `${share}%` : ""), { flexGrow: share }),
      { title: `${features[f]}: ${share}%` }));
    // A long line breaks at an equals sign if it can, and otherwise between terms.
    const kept = (text, at, inner) => text.split(at).map((part, i) => (i % 2 ? part : make("span", "", ...inner(part))));
    const terms = kept(formula, /( = )/, (side) => kept(side, /( \+ )/, (term) => [term]));
    return make("div", winner ? "kt-line kt-winner" : "kt-line", clusterKey({ ...(styles[cluster] ?? unassigned), tag: tag ?? centroids[cluster].tag }),
      make("span", "kt-equation", make("span", "kt-formula", ...terms), " ", make("span", "kt-result", `= ${result}`)),
      shared ? labelled(make("span", "kt-shares", ...bars), { role: "img", "aria-label": bars.map((bar) => bar.title).join(", ") }) : "");
  });
  const key = features.map((name, f) => make("span", `kt-key kt-share-${f}`, name));
  return [
    make("div", "kt-point", make("b", "", title), " ", make("span", "kt-values", values)),
    make("div", "kt-lines", ...rows),
    labelled(make("div", "kt-keys", ...(shared && rows.length ? ["Each feature's share:", ...key] : [])), { "aria-hidden": true }),
    make("div", "kt-verdict", verdict),
    ...mean.map((line) => make("div", "kt-mean", line)),
  ];
}

function drawTable({ header, rows, winners, keyed }, centroids) {
  const title = (name, i) => (keyed && i ? ["to ", clusterKey(centroids[i - 1])] : [name]);
  const head = () => make("tr", "", ...header.map((name, i) => labelled(make(name ? "th" : "td", "", ...title(name, i)), name ? { scope: "col" } : {})));
  const body = rows.map(([name, ...cells], i) => make("tr", "", labelled(make("th", "", name), { scope: "row" }),
    ...cells.map((cell, c) => (winners?.[i] === c ? labelled(make("td", "kt-winner", cell), { "aria-label": `${cell}, the nearest` }) : make("td", "", cell)))));
  const split = body.length > 12 && header.length < 10 ? Math.ceil(body.length / 2) : body.length;
  const halves = [body.slice(0, split), body.slice(split)].filter((half) => half.length);
  return [labelled(make("div", "kt-tables", ...halves.map((half) => make("table", "", head(), ...half))), { tabindex: 0 })]; // it may scroll
}
