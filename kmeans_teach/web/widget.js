// The host in a notebook: anywidget's model carries events to the kernel, and updates back.

// A page keeps every module that it has loaded, so all of a notebook's players share one.
function loadPlayer(script) {
  const loaded = (globalThis.kmeansTeachScripts ??= new Map());
  if (!loaded.has(script)) {
    const file = new Blob([script, "\nexport { Player };"], { type: "text/javascript" });
    loaded.set(script, import(URL.createObjectURL(file)));
  }
  return loaded.get(script);
}

export default {
  async render({ model, el }) {
    const { Player } = await loadPlayer(model.get("script"));
    const unanswered = new Map();
    let timer;
    const waiting = "That needs the kernel, which is busy or has stopped. If it has stopped, run the cells above and then this one.";
    const tell = (event) => {
      try {
        model.send(event);
        return true;
      } catch {
        return false; // the kernel has been restarted
      }
    };
    // After a new scene the slider has its old range for a moment, and would cut the step short.
    const sliderFits = () => model.get("last") === player.length - 1;
    const host = {
      hasSlider: true,
      waiting,
      tell,
      ask: (event) => new Promise((resolve, reject) => {
        const id = Math.random();
        unanswered.set(id, resolve);
        if (!tell({ ...event, id })) reject(new Error(waiting));
      }),
      // Each report makes JupyterLab redraw its status icons, so the slider follows a moment later.
      stepped() {
        timer ||= setTimeout(() => {
          timer = 0;
          if (!sliderFits()) return;
          model.set("step", player.step);
          model.save_changes();
        }, 120);
      },
    };
    const opening = { ...JSON.parse(model.get("view"))[1], step: model.get("step") };
    const player = new Player(el, opening, host);
    const receive = (trait) => {
      if (!model.get(trait)) return;
      const [id, update] = JSON.parse(model.get(trait));
      player.apply(update);
      unanswered.get(id)?.();
      unanswered.delete(id);
    };
    receive("update");
    const listeners = {
      "change:view": () => receive("view"),
      "change:update": () => receive("update"),
      "change:last": () => host.stepped(),
      "change:step": () => {
        const step = model.get("step");
        if (sliderFits() && step !== player.step) player.stepTo(step);
      },
    };
    for (const [name, listener] of Object.entries(listeners)) model.on(name, listener);
    return () => {
      for (const [name, listener] of Object.entries(listeners)) model.off(name, listener);
      player.close();
      clearTimeout(timer);
    };
  },
};
