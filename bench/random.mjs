import { createHash } from "node:crypto";

/** A stream of choices that the seed and the name fix, whatever other streams do. */
export function randomStream(seed, name) {
  let state = createHash("sha256").update(`${seed} ${name}`).digest().readUInt32BE() || 1;
  function fraction() {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  }
  const below = (limit) => Math.floor(fraction() * limit);
  return {
    below,
    chance: (share) => fraction() < share,
    pick: (items) => items[below(items.length)],
    /** Every item once, in a random order, again and again. */
    *rounds(items) {
      for (;;) {
        for (const left = [...items]; left.length > 0;) yield left.splice(below(left.length), 1)[0];
      }
    },
  };
}
