// Sets up the slides. A clicker's two keys step a slide's player, and then move on.
import { activities, setUpExplorers } from "./activities.js";
import { keepInStep, room } from "./speaker.js";

const SMALLEST = 0.45; // of the usual size of text
const DOUBLE_PRESS = 350; // milliseconds
// By key code, which is all that the speaker's view passes on: Space, Page Up and Down, and the arrows.
const DIRECTIONS = { 32: 1, 33: -1, 34: 1, 37: -1, 38: -1, 39: 1, 40: 1 };
let lastInQuiz = -Infinity; // when a press last took a quiz forwards

const on = (slide) => activities.filter(({ element }) => slide?.contains(element));

/** The players that a press should step before it changes what is on show. */
function inTurn(direction) {
  const groups = [...Reveal.getCurrentSlide().querySelectorAll(".group:not(.fragment), .group.visible")];
  // A quiz cannot go on without Python, and must not hold up the talk.
  const stranded = ({ kind }) => kind === "quiz" && document.documentElement.dataset.python === "failed";
  const found = on(groups.at(-1)).filter((activity) => !stranded(activity));
  return direction > 0 ? found : found.reverse();
}

async function press({ direction, at }) {
  if (Reveal.isPaused()) return Reveal.togglePause(false);
  // A clicker has no third key, so two quick presses skip the rest of a quiz.
  const skips = direction > 0 && at - lastInQuiz < DOUBLE_PRESS;
  lastInQuiz = -Infinity;
  for (const activity of skips || Reveal.isOverview() ? [] : inTurn(direction)) {
    const player = await activity.draw().catch(() => null);
    const untouched = player?.status.inviting && player.step === 0; // a playground that nobody has used
    if (untouched || !player?.advance(direction)) continue;
    if (activity.kind === "quiz" && direction > 0) lastInQuiz = at;
    return;
  }
  if (direction > 0) Reveal.next();
  else Reveal.prev();
}

/** The time is that of the key, because a busy page hears of it late. */
function click({ keyCode, timeStamp = performance.now() }) {
  const detail = { direction: DIRECTIONS[keyCode], at: performance.timeOrigin + timeStamp };
  (room ?? window).dispatchEvent(new CustomEvent("clicker", { detail }));
}

/** Whether the key turns the slides, although a player or one of its controls has the focus. */
function turnsSlides({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  if (shiftKey || ctrlKey || metaKey || altKey) return false;
  if (key === "ArrowLeft" || key === "ArrowRight") return !target.matches?.("[type=number]");
  if (key === " ") return !target.matches?.("button, select, summary, [type=checkbox]");
  return key === "PageDown" || key === "PageUp";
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
  // Or the keys would go on reaching a player that is out of sight.
  if (!slide.contains(document.activeElement)) document.activeElement?.blur();
  for (const activity of on(slide)) activity.draw();
}

addEventListener(
  "keydown",
  (event) => {
    if (!turnsSlides(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    click(event);
  },
  { capture: true },
);
addEventListener("clicker", ({ detail }) => press(detail));
addEventListener("pointerdown", () => (lastInQuiz = -Infinity), { capture: true }); // no double press has a click in it
activities.forEach(keepInStep);

for (const image of document.images) image.loading = "eager";

await Reveal.initialize({
  plugins: [RevealNotes],
  keyboard: Object.fromEntries(Object.keys(DIRECTIONS).map((code) => [code, click])),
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
setUpExplorers();
