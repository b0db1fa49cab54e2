// The work on one item, and how two copies of it become one. docs/marks.md has the stored format.

/** Where a lesson's work keeps each kind of item. */
export const GROUPS = {
  exercise: "exercises",
  prediction: "predictions",
  quiz: "quizzes",
  playground: "playgrounds",
  explore: "reports",
};
const MOST_TRIES = 30;

export const isRight = (work) => Boolean(work.tries?.some((attempt) => attempt.right));
export const lastTouched = (work) => Math.max(work.time ?? 0, work.tries?.at(-1)?.time ?? 0);

/** Every try from both, and the newer of everything else. If they are as new, the first wins. */
export function merged(first, second) {
  const work = (second.time ?? 0) > (first.time ?? 0) ? { ...first, ...second } : { ...second, ...first };
  if (first.open || second.open) work.open = true;
  if (work.tries) work.tries = union(first.tries ?? [], second.tries ?? []);
  return work;
}

/** A try is known by its time, since a platform's copy of it may lack the answer. */
export function union(first, second) {
  const byTime = new Map();
  for (const attempt of [...second, ...first]) {
    const key = `${attempt.time} ${attempt.right}`;
    byTime.set(key, { ...byTime.get(key), ...attempt });
  }
  const tries = [...byTime.values()].sort((a, b) => a.time - b.time);
  while (tries.length > MOST_TRIES) {
    const firstRight = tries.findIndex((attempt) => attempt.right);
    tries.splice(firstRight === 1 ? 2 : 1, 1);
  }
  return tries;
}

const isA = (type) => (value) => value?.constructor === type;
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);
const having = (tests) => (value) =>
  isA(Object)(value) && Object.entries(tests).every(([name, test]) => !(name in value) || test(value[name]));
const [isText, isNumber, isFlag] = [String, Number, Boolean].map(isA);
const isTry = (value) => having({ answer: isText, code: isText })(value) && isNumber(value.time) && isFlag(value.right);

/** Whether something from outside has the shape that the page relies on. */
export const isWork = having({
  id: isText,
  time: isNumber,
  tries: listOf(isTry),
  code: isText,
  answers: listOf(isText),
  feedback: having({ lines: listOf(having({ kind: isText, text: isText })) }),
  text: isText,
  open: isFlag,
  opened: isNumber,
  events: listOf((event) => isText(event?.type)),
});
