// The student's work, in the browser's own storage. Each item has a key of its own, and each change
// is made to what is stored at that moment, so one tab cannot undo what another has done.
import { course } from "./course.js";
import { api, studentId } from "./platform.js";
import { showMessage } from "./toast.js";
import { GROUPS, merged } from "./work.js";

export const FOLDER = location.pathname.replace(/[^/]*$/, "");
// A platform gives every student the same address, and changes it when the package is replaced.
const PREFIX = `kmeans-teach:2:${JSON.stringify(api ? [course.title, studentId] : FOLDER)}:`;
const NOT_KEPT = "This browser will not keep your work. Save it as a file before you leave this page.";

const unstored = new Map(); // what the browser would not take
const listeners = [];

/** Call this after any change, whether it was made here, in another tab, or by loading a file. */
export const onChange = (listener) => listeners.push(listener);
const announce = () => listeners.forEach((listener) => listener());

addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && announce());
addEventListener("pageshow", ({ persisted }) => persisted && announce());

/** What follows the prefix, in each of the browser's keys that starts with it. */
export function keysUnder(prefix) {
  const keys = [...unstored.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // The browser bars its storage.
  }
  return [...new Set(keys)].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

export function read(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Returns whether it will outlast the page. */
function write(key, value) {
  try {
    if (api && !studentId) throw new Error("It could be taken for the next student's.");
    localStorage.setItem(key, JSON.stringify(value));
    unstored.delete(key);
    return true;
  } catch {
    if (unstored.size === 0) showMessage(NOT_KEPT);
    unstored.set(key, JSON.stringify(value));
    return false;
  }
}

export function remove(key) {
  unstored.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // It holds nothing of ours, then.
  }
}

// A place is [lesson, group, id].
const keyOf = (place) => `${PREFIX}work:${JSON.stringify(place)}`;
export const placeOf = (lesson, item) => [lesson.name, GROUPS[item.kind], item.id];
export const workAt = (place) => read(keyOf(place)) ?? {};
export const places = () => keysUnder(`${PREFIX}work:`).map((key) => JSON.parse(key));

/** Merge in pairs of a place and its work. Returns whether all of it will outlast the page. */
export function mergeIn(pairs) {
  const kept = pairs.map(([place, work]) => write(keyOf(place), merged(workAt(place), work)));
  followRewordings();
  announce();
  return kept.every(Boolean);
}

/** An id that is made from an item's words changes with them. Its cell leads to the new one. */
export function followRewordings() {
  for (const place of places()) {
    const [name, group, id] = place;
    const lesson = course.lessons.find((other) => other.name === name);
    const items = lesson?.items.filter((item) => GROUPS[item.kind] === group) ?? [];
    if (items.some((item) => item.id === id)) continue;
    const work = workAt(place);
    const heirs = items.filter((item) => item.cell && item.cell === work.cell);
    const heir = heirs.map((item) => keyOf(placeOf(lesson, item))).find((key) => !read(key));
    if (heir && write(heir, work)) remove(keyOf(place));
  }
}

/** The saved work on one item. */
export class Saved {
  constructor(lesson, item) {
    this.place = placeOf(lesson, item);
    this.cell = item.cell || undefined;
  }

  get work() {
    return workAt(this.place);
  }

  /** Store what the student has written or done, as newer than any other copy. */
  edit(changes) {
    this.note({ ...changes, time: Math.max(Date.now(), (this.work.time ?? 0) + 1) });
  }

  /** Store something that does not make the rest of the work any newer. */
  note(changes) {
    write(keyOf(this.place), { ...this.work, ...changes, cell: this.cell });
    announce();
  }
}

/** Something that stays on this device and is not work, such as a name or a picture. */
export const recall = (name) => read(`${PREFIX}device:${name}`);
export const remember = (name, value) => write(`${PREFIX}device:${name}`, value);

export function clearAll() {
  for (const prefix of [PREFIX, `kmeans-teach:1:${FOLDER}`]) {
    // A site in a folder below this one has work of its own.
    const ours = keysUnder(prefix).filter((key) => prefix === PREFIX || /^[^/]*:/.test(key));
    for (const key of ours) remove(prefix + key);
  }
  announce();
}
