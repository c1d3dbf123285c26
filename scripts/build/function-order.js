// Orders a module's functions for gzip, which shortens only what repeats the last 32 kB, and the nearer the better.

// A phrase counts for 1 / e as much once this many others have been placed after it.
const FADING = 1500;

/** Each pair of consecutive instructions. @param {string} text a function in the text format */
function phrasesIn(text) {
  const instructions = text
    .replace(/\$(block|label)\d*/g, "")
    .split(/\s*\n\s*/)
    .slice(1)
    .filter((line) => line !== ")");
  return new Set(instructions.map((instruction, at) => `${instruction} ${instructions[at + 1]}`));
}

/** A function, with a score for the share of its phrases that were placed lately.
 * @typedef {{ text: string, phrases: Set<string>, score: number }} Candidate */

/** @param {Iterable<Candidate>} candidates @returns {Map<string, Candidate[]>} those that have each phrase */
function byPhrase(candidates) {
  const users = new Map();
  for (const candidate of candidates) {
    for (const phrase of candidate.phrases) {
      if (!users.has(phrase)) users.set(phrase, []);
      users.get(phrase).push(candidate);
    }
  }
  return users;
}

/** Takes next, each time, the function that has most in common with those just placed.
 * @param {string[]} functions in the text format @returns {string[]} */
export function likeWithLike(functions) {
  /** @type {Candidate[]} */
  let waiting = functions.map((text) => ({ text, phrases: phrasesIn(text), score: 0 }));
  const users = byPhrase(waiting);
  /** @type {Map<string, number>} */
  const lastPlacedAt = new Map();
  const ordered = [];
  let position = 0;
  while (waiting.length > 0) {
    const next = waiting.reduce((best, other) => (other.score > best.score ? other : best));
    ordered.push(next.text);
    waiting = waiting.filter((other) => other !== next);
    position += next.phrases.size;
    const fade = Math.exp(-next.phrases.size / FADING);
    for (const other of waiting) other.score *= fade;
    for (const phrase of next.phrases) {
      const sharers = users.get(phrase) ?? [];
      const stillCounted = Math.exp(((lastPlacedAt.get(phrase) ?? -Infinity) - position) / FADING);
      // A common phrase is nearby in any order.
      const gain = (1 - stillCounted) / Math.sqrt(sharers.length);
      for (const sharer of sharers) sharer.score += gain / sharer.phrases.size;
      lastPlacedAt.set(phrase, position);
    }
  }
  return ordered;
}
