// Brings in the work that version 1 of the storage holds. It filed each item under the heading
// above it, as "kmeans-teach:1:PAGE:NAME". What has no item to go to stays where it is.
import { course } from "./course.js";
import { FOLDER, keysUnder, mergeIn, placeOf, read, remove } from "./storage.js";

const CALL = /kt\.(?:mark\(\s*["']([^"']+)|check\(\s*(\w+))/g;

/** `stock` has the names in the stock lessons as they were then, whose headings have since changed. */
function itemFor({ items }, name, old, stock = {}) {
  const [id, cell] = stock[name] ?? [];
  const listed = items.find((item) => id && id === (item.number ?? item.id)) ?? items.find((item) => cell && item.cell === cell);
  const placed = id ? listed : items.find((item) => item.element === name);
  // Saved code says which exercise it is for, wherever that has moved to.
  const calls = [...(old?.code ?? "").matchAll(CALL)].map((found) => found[1] ?? `check-${found[2]}`);
  if (calls.length === 0 || calls.includes(placed?.id)) return placed;
  return items.find((item) => calls.includes(item.id)) ?? listed;
}

function exerciseWork({ code, answers, finished, feedback }) {
  const typed = [...(finished ?? "").matchAll(/^\w+ = _typed\((".*")\)$/gm)].map((found) => JSON.parse(found[1]));
  const inBoxes = answers.length > 0;
  const work = inBoxes ? { answers } : { code };
  const verdict = feedback.findLast(({ kind }) => kind === "right" || kind === "wrong");
  if (!verdict) return work;
  const attempt = { time: 0, right: verdict.kind === "right", answer: typed.join(", "), ...(!inBoxes && { code: finished }) };
  return { ...work, tries: [attempt], partial: true, feedback: { to: inBoxes ? typed : finished, lines: feedback } };
}

function converted(lesson, name, old, stock) {
  if (Array.isArray(old)) return [lesson.items.find((item) => item.element === name), { events: old }];
  if (typeof old === "boolean") return [itemFor(lesson, name, null, stock), { open: old }];
  if (typeof old === "string") return [itemFor(lesson, name.replace(/-text$/, ""), null, stock), { text: old }];
  return old?.feedback ? [itemFor(lesson, name, old, stock), exerciseWork(old)] : [];
}

export async function migrate() {
  const prefix = `kmeans-teach:1:${FOLDER}`;
  // An exercise that was only looked at has a key too, and must not hide one that was answered.
  const answered = (key) => Number(Boolean(read(prefix + key)?.finished));
  for (const key of keysUnder(prefix).sort((a, b) => answered(b) - answered(a))) {
    const [page, name] = key.split(":");
    const lesson = course.lessons.find((other) => other.name === decodeURIComponent(page));
    if (!lesson) continue;
    const { STOCK } = await import("./stock_names.js");
    const [item, work] = converted(lesson, name, read(prefix + key), STOCK[lesson.name]);
    if (item && mergeIn([[placeOf(lesson, item), { ...work, cell: item.cell }]])) remove(prefix + key);
  }
}
