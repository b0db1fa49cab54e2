// What anywidget runs for each player. A page never frees a module, so this one is kept small, and
// all players share one copy of the painter.

const painters = (globalThis.kmeansTeachPainters ??= new Map());

function load({ script, css }) {
  if (!painters.has(script + css)) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
    painters.set(script + css, import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))));
  }
  return painters.get(script + css);
}

// JupyterLab keeps every closed comm, and through its handlers the whole widget, so unhook them.
function release(part) {
  const { comm } = part;
  part.once("destroy", () => ["on_msg", "on_close"].forEach((hook) => comm?.[hook](Boolean)));
}

export default {
  initialize({ model }) {
    model.on("msg:custom", ({ closing = [] }) => {
      for (const id of closing) model.widget_manager.get_model(id).then(release);
    });
  },
  async render({ model, el }) {
    const { Player } = await load(model.get("_painter"));
    const player = new Player(model, el);
    return () => player.close();
  },
};
