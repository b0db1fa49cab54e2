// One state for the slides and the speaker's view, which shows copies of them in frames.
// Only the room's window has Python. A copy sends its events there, and is sent every update.

/** The room's window, if this one is a copy. */
export const room = new URLSearchParams(location.search).has("receiver") ? parent.opener : null;

// A window keeps its name when it is reloaded, and another tab of the same slides has another.
const channel = new BroadcastChannel(`${location.pathname} ${((room ?? window).name ||= Math.random())}`);

export function keepInStep(activity) {
  const post = (message) => channel.postMessage({ key: activity.key, ...message });
  let agreed; // the look that the other windows have, as JSON
  const lookNow = () => JSON.stringify(activity.player.look);

  function postLook() {
    if (agreed && agreed !== lookNow()) post({ look: JSON.parse((agreed = lookNow())) });
  }

  function postAll() {
    const { view, player } = activity;
    post({ update: { ...view, ...player.state }, look: JSON.parse((agreed = lookNow())) });
  }

  activity.changed = () => queueMicrotask(postLook);
  activity.addEventListener("drawn", room ? () => post({ joined: true }) : postAll);
  if (room) activity.ask = async (event) => void post({ event });
  else activity.element.addEventListener("kt-update", ({ detail }) => activity.player && post({ update: detail }));

  channel.addEventListener("message", async ({ data: { key, joined, event, update, look } }) => {
    if (key !== activity.key || (room && !activity.player)) return;
    const player = await activity.draw();
    if (update) player.apply(update);
    if (look) player.look = look;
    if (update || look) agreed = lookNow();
    if (room) return;
    if (joined) postAll();
    if (event) player.send(event);
  });
}
