// The host of `explore` in a notebook. Views come as messages, so no row is ever in a widget's
// state, which a notebook may save.

const WORK = "application/vnd.kmeans-teach.work+json";
const WIDGET = "application/vnd.jupyter.widget-view+json";

// A cell's metadata outlasts its outputs and the kernel. Only JupyterLab and Notebook 7 offer it.
function cellOf(model) {
  const shows = (output) => output.data?.[WIDGET]?.model_id === model.get("identity");
  return [...(model.widget_manager?.context?.model?.cells ?? [])].find((cell) => cell.outputs?.toJSON().some(shows));
}

export default {
  render({ model, el }) {
    const unanswered = new Map();
    const waiting = "Waiting for the kernel. If it has stopped or restarted, run this cell again.";
    const receive = ([id, answer]) => {
      unanswered.get(id)?.(JSON.parse(answer));
      unanswered.delete(id);
    };
    model.on("msg:custom", receive);
    const host = {
      waiting,
      style: () => model.get("_css"),
      keep: (work) => cellOf(model)?.setMetadata(WORK, { version: 1, reports: { [model.get("key")]: { ...structuredClone(work), time: Date.now() } } }),
      ask: (event) => new Promise((resolve, reject) => {
        const id = Math.random();
        unanswered.set(id, (answer) => (answer.refusal ? reject(new Error(answer.refusal)) : resolve(answer)));
        try {
          model.send({ ...event, id, time: Date.now() });
        } catch {
          reject(new Error(waiting));
        }
      }),
    };
    const explorer = new Explorer(el, null, host);
    const [saved = {}] = Object.values(cellOf(model)?.getMetadata(WORK)?.reports ?? {});
    // The kernel's copy is the newer if the page was reloaded before the notebook was saved.
    explorer.restore(saved).then((view) => view?.work.file && host.keep(view.work));
    return () => {
      model.off("msg:custom", receive);
      explorer.closePlayer();
    };
  },
};
