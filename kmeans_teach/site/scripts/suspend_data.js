// A lesson's work in the 4,096 characters that a SCORM platform keeps for a student. This is a stored
// format: "1:", and then in base 64 the deflated JSON of a list of [group, id, work].
import { isWork, merged } from "./work.js";

const LONGEST = 4096;
const VERSION = "1:";

const through = (contents, stream) => new Response(new Blob([contents]).stream().pipeThrough(stream));

/** The work in pieces that can be left out one by one, with the most valuable first. */
function pieces(items) {
  const bare = (tries) => tries.map(({ time, right }) => ({ time, right }));
  const firsts = (tries) => tries.filter((attempt, place) => place === 0 || attempt === tries.find(({ right }) => right));
  const ranks = [
    ({ tries, partial, open }) => ({ open, partial, tries: tries && bare(firsts(tries)) }),
    ({ tries, feedback, question, ...written }) => written,
    ({ tries }) => ({ tries: tries && bare(tries) }),
    ({ tries, question }) => ({ tries, question }),
    ({ feedback }) => ({ feedback }),
  ];
  return ranks.flatMap((part) => {
    const texts = items.map(([group, id, work]) => JSON.stringify([group, id, part(work)]));
    return texts.sort((a, b) => a.length - b.length).map((text) => JSON.parse(text));
  });
}

/** One entry for each item. */
export function joined(items) {
  const found = new Map();
  for (const [group, id, work] of items) {
    found.set(`${group} ${id}`, [group, id, merged(found.get(`${group} ${id}`)?.[2] ?? {}, work)]);
  }
  return [...found.values()];
}

async function encoded(items) {
  const bytes = await through(JSON.stringify(joined(items)), new CompressionStream("deflate")).arrayBuffer();
  return VERSION + btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

/** As much of the work as fits. */
export async function toSuspendData(items) {
  const all = pieces(items);
  let [fits, tooMany, best] = [0, all.length + 1, ""];
  for (let count = all.length; count > fits; count = Math.floor((fits + tooMany) / 2)) {
    const text = await encoded(all.slice(0, count));
    if (text.length <= LONGEST) [fits, best] = [count, text];
    else tooMany = count;
  }
  return best;
}

/** What cannot be read counts as no work. The platform still has the score. */
export async function fromSuspendData(text) {
  try {
    if (!text.startsWith(VERSION)) return [];
    const bytes = Uint8Array.from(atob(text.slice(VERSION.length)), (letter) => letter.charCodeAt(0));
    return (await through(bytes, new DecompressionStream("deflate")).json()).filter(([, , work]) => isWork(work));
  } catch {
    return [];
  }
}
