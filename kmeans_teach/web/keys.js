// The keyboard, and a presenter's clicker, which sends Page Up, Page Down, and b or . to blank.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function onKey(event, player) {
  const { target, key } = event, { root, host } = player, alone = document.fullscreenElement === root;
  if (!(alone || host.ownsPage || root.contains(target))) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const paging = key === "PageUp" || key === "PageDown";
  const typing = target.isContentEditable || target.matches?.("select, [type=number]");
  const pressing = (key === " " || key === "Enter") && target.matches?.("button, summary, [type=checkbox]");
  const action = (paging || !(typing || pressing)) && actionFor(event, player, alone);
  if (action) event.preventDefault();
  // Or a notebook would act on the key too: b would insert a cell. It keeps the ways out of a player.
  const leaving = key === "Escape" || (key === "Enter" && event.shiftKey);
  const passes = target.isContentEditable || (!alone && (leaving || (host.turnsPages && !typing && !pressing)));
  if (action || !passes) event.stopPropagation();
  if (action) action();
}

function actionFor({ key, shiftKey }, player, alone) {
  const { pointer, painter } = player.columns[0], cube = player.columns.some((column) => column.painter.isCube);
  const blank = () => player.root.classList.toggle("kt-blank");
  if (player.root.classList.contains("kt-blank")) return blank;
  if (shiftKey && ARROWS[key]) {
    const [dx, dy] = ARROWS[key];
    return cube ? () => player.turn(10 * dx, 5 * dy) || player.tell() : () => pointer.nudge(dx, dy);
  }
  if (/^\d$/.test(key)) {
    if (!painter.scene.handles && player.state.tool === "explain") return () => player.typeDigit(key);
    const tagged = painter.picture.centroids.findIndex(({ tag }) => tag === key);
    return () => pointer.aimAt(pointer.handles[tagged < 0 ? key : tagged]);
  }
  if (key.toLowerCase() === "f" && !player.host.turnsPages) return () => player.fullScreen();
  if (alone && /^[bB.]$/.test(key)) return blank;
  return !shiftKey && {
    ArrowLeft: () => player.stepTo(player.step - 1),
    ArrowRight: () => player.stepTo(player.step + 1),
    PageUp: () => player.advance(-1) || player.stepTo(Infinity), // two keys must reach the end too
    PageDown: () => player.advance(1),
    Home: () => player.stepTo(0),
    End: () => player.stepTo(Infinity),
    ArrowUp: () => player.chooseBy(-1),
    ArrowDown: () => player.chooseBy(1),
    " ": () => player.play(!player.playing),
    Enter: pointer.aim?.byKeys && (() => pointer.click()),
    Escape: (pointer.held !== null || player.point !== null) && (() => {
      pointer.cancel();
      player.choose(null);
    }),
  }[key];
}
