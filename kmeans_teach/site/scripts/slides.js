// Sets up the slides. A clicker's two keys step a slide's player, and then move on.
import { activities } from "./activities.js";

const SMALLEST = 0.45; // of the usual size of text
// The speaker's view shows the slides in frames, and passes its keys to one of them.
const audience = window === parent ? null : parent.opener;
const mirror = new BroadcastChannel(location.pathname);

const on = (slide) => activities.filter(({ element }) => slide?.contains(element));

/** The players that a press should step before it changes what is on show. */
function inTurn(direction) {
  const groups = [...Reveal.getCurrentSlide().querySelectorAll(".group:not(.fragment), .group.visible")];
  // A quiz cannot go on without Python, and must not hold up the talk.
  const stranded = ({ kind }) => kind === "quiz" && document.documentElement.dataset.python === "failed";
  const found = on(groups.at(-1)).filter((activity) => !stranded(activity));
  return direction > 0 ? found : found.reverse();
}

async function press(direction) {
  if (Reveal.isPaused()) return Reveal.togglePause(false);
  for (const activity of Reveal.isOverview() ? [] : inTurn(direction)) {
    const player = await activity.draw().catch(() => null);
    if (player?.advance(direction)) return mirror.postMessage({ key: activity.key, step: player.step });
  }
  if (direction > 0) Reveal.next();
  else Reveal.prev();
}

function click(direction) {
  if (audience) audience.dispatchEvent(new CustomEvent("clicker", { detail: direction }));
  else press(direction);
}

async function follow({ key, step }) {
  const activity = activities.find((other) => other.key === key);
  if (!audience || activity.kind === "quiz") return;
  const player = await activity.draw();
  while (player.step !== step && player.advance(Math.sign(step - player.step)));
}

/** Shrink the text until the slide fits the screen. */
function fit(slide) {
  for (let size = 1; size >= SMALLEST; size -= 0.05) {
    slide.style.setProperty("--size", size);
    if (slide.scrollHeight <= slide.clientHeight && slide.scrollWidth <= slide.clientWidth) return;
  }
}

function show() {
  const slide = Reveal.getCurrentSlide();
  fit(slide);
  for (const activity of on(slide)) activity.draw();
}

const [forwards, backwards] = [() => click(1), () => click(-1)];
const KEYS = { 32: forwards, 34: forwards, 39: forwards, 40: forwards, 33: backwards, 37: backwards, 38: backwards };

// These two are taken before a player or any of its controls can have them.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "PageDown" && event.key !== "PageUp") return;
    if (document.fullscreenElement?.matches(".kt-player")) return;
    event.preventDefault();
    event.stopPropagation();
    click(event.key === "PageDown" ? 1 : -1);
  },
  { capture: true },
);
addEventListener("clicker", ({ detail }) => press(detail));
mirror.onmessage = ({ data }) => follow(data);

for (const image of document.images) image.loading = "eager";

await Reveal.initialize({
  plugins: [RevealNotes],
  keyboard: KEYS,
  // A key that is pressed in a player is the player's.
  keyboardCondition: ({ target, defaultPrevented }) => !defaultPrevented && !target?.closest?.(".activity :is(button, select, summary)"),
  disableLayout: true, // it would scale the slides, and blur the players
  display: "flex",
  scrollActivationWidth: null,
  transition: "none",
  controlsTutorial: false,
  hash: true,
  slideNumber: "c/t",
});
Reveal.on("slidechanged", show);
addEventListener("resize", show);
show();
await document.fonts.ready;
show();
