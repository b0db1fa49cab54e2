// How a player is laid out in the room that it has.

const NARROW = 640, SHORT = 480; // pixels
const DISPENSABLE = ["other-sums", "extras", "sums", "other-lines", "verdict"]; // in order; slide.css hides them

// Where it is narrow or short, a player scrolls rather than make its words too small to read.
function chooseLayout({ root, host }) {
  const slide = Boolean(host.turnsPages) && innerWidth > innerHeight, narrow = !slide && root.clientWidth < NARROW;
  root.classList.toggle("kt-slide", slide);
  root.classList.toggle("kt-narrow", narrow);
  root.classList.toggle("kt-fitted", slide || (root.matches(".kt-fill, :fullscreen") && !narrow && innerHeight >= SHORT));
}

// Where nothing may scroll, a slide first says less, and then the words shrink until they fit.
function shrinkToFit({ root, stage, body, columns }, afresh) {
  const { style, dataset } = stage, zoom = () => Number(style.getPropertyValue("--kt-zoom") || 1);
  if (afresh && zoom() < 1) style.removeProperty("--kt-zoom");
  if (afresh) delete dataset.without;
  if (!root.matches(".kt-fitted")) return;
  const boxes = [body, ...columns.flatMap(({ node, commentary }) => [node, commentary.node])];
  const overflows = () => boxes.some((box) => box.scrollHeight > box.clientHeight + 1);
  for (const part of root.matches(".kt-slide") ? DISPENSABLE : []) {
    if (!stage.matches(`[data-without~=${part}]`) && overflows()) dataset.without = `${dataset.without ?? ""} ${part}`;
  }
  while (zoom() > 0.5 && overflows()) style.setProperty("--kt-zoom", zoom() - 0.04);
}
