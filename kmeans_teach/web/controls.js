// Controls, drawn from Python's data. Each is made once, and then only brought up to date.

function button(label, onclick, name = "") {
  return Object.assign(make("button", `kt-button ${name}`, label), { type: "button", onclick });
}

const ONE_CLICK = ["answers", "choices"];

// Each kind gives its element, and a function that makes the element match the data.
const CONTROL_KINDS = {
  button({ place, quiet }, report) {
    // The second half of a double click would land on the next question.
    const node = button("", (event) => (ONE_CLICK.includes(place) && event.detail > 1) || report(), quiet ? "kt-quiet" : "");
    return [node, ({ label, enabled }) => {
      put(node, label);
      node.disabled = !enabled;
    }];
  },
  checkbox({ label }, report) {
    const box = Object.assign(make("input"), { type: "checkbox", onchange: () => report(box.checked) });
    return [make("label", "", box, label), ({ value }) => (box.checked = value)];
  },
  menu({ label }, report) {
    const select = labelled(make("select"), { "aria-label": label });
    select.onchange = () => report(select.selectedIndex);
    return [make("label", "", label, select), ({ options, value }) => {
      const same = options.length === select.length && options.every((text, i) => select[i].textContent === text);
      if (!same) select.replaceChildren(...options.map((text) => make("option", "", text)));
      select.selectedIndex = value;
    }];
  },
  toggles({ label, options }, report) {
    const buttons = options.map((text, i) => button(text, () => report(i)));
    const node = labelled(make("div", "kt-toggles", ...buttons), { role: "group", "aria-label": label });
    return [node, ({ value }) => buttons.forEach((one, i) => one.setAttribute("aria-pressed", i === value))];
  },
  fields({ label }, report) {
    let boxes = [], shown;
    const submit = Object.assign(button(label, (event) => {
      event.preventDefault();
      if (form.reportValidity()) report(boxes.map((box) => box.valueAsNumber));
    }), { type: "submit" }); // so that Enter in a box presses it
    const form = make("form", "kt-row kt-fields");
    return [form, ({ values }) => {
      if (shown === (shown = JSON.stringify(values))) return; // leave what is being typed
      if (boxes.length !== values.length) {
        boxes = values.map(() => labelled(make("input"), { type: "number", step: "any", required: "" }));
        form.replaceChildren(...boxes.map((box) => make("label", "", make("span"), box)), submit);
      }
      values.forEach(([name, value], i) => {
        put(boxes[i].previousSibling, name);
        boxes[i].value = value;
      });
    }];
  },
};

class Controls {
  constructor(report) {
    this.report = report;
    this.made = new Map();
    this.values = {}; // of the local controls, which are the page's to keep
    this.places = Object.fromEntries(["answers", "choices", "tools", "options", "more", "typed"].map((place) =>
      [place, make("div", `kt-row kt-${place}`)]));
  }

  show(controls) {
    this.data = Object.fromEntries(controls.map((control) => [control.name, control]));
    for (const name of this.made.keys()) if (!this.data[name] && !(name in this.values)) this.made.delete(name);
    for (const [place, row] of Object.entries(this.places)) {
      const nodes = controls.filter((control) => control.place === place).map((control) => this.node(control));
      const same = nodes.length === row.children.length && nodes.every((node, i) => row.children[i] === node);
      if (!same) row.replaceChildren(...nodes);
    }
  }

  node(control) {
    const { name, type, local } = control;
    if (!this.made.has(name)) {
      if (local) this.values[name] = control.value;
      this.made.set(name, CONTROL_KINDS[type](control, (value) => {
        if (local) this.values[name] = value;
        this.report(control, value);
      }));
    }
    const [node, follow] = this.made.get(name);
    follow(local ? { ...control, value: this.values[name] } : control);
    return node;
  }
}

// Back, Play, Next and the slider. In a notebook the slider is an ipywidgets one, so we make none.
class Transport {
  constructor(player) {
    this.play = button("Play", () => player.play(!player.playing), "kt-play");
    this.nodes = [make("div", "kt-row kt-transport", button("Back", () => player.stepTo(player.step - 1)),
      this.play, button("Next", () => player.stepTo(player.step + 1)))];
    if (player.host.hasSlider) return;
    this.slider = labelled(make("input"), { type: "range", min: 0, "aria-label": "Step" });
    this.slider.oninput = () => player.stepTo(this.slider.valueAsNumber);
    this.nodes.push(make("div", "kt-slider", this.slider, (this.readout = make("span"))));
  }

  show({ step, length, playing, columns }) {
    put(this.play, playing ? "Pause" : "Play");
    if (!this.slider) return;
    Object.assign(this.slider, { max: length - 1, value: step });
    this.slider.setAttribute("aria-valuetext", `${step} of ${length - 1}, ${columns[0].commentary.heading.textContent}`);
    put(this.readout, String(step));
  }
}
