// What the prover knows of each position. When it is full it forgets its guesses, and if need be its shortest proofs.

const FIELDS = 4;
const FIRST_SLOTS = 1 << 11;
/** With small steps, the tables that it has outgrown would take as much memory again until they are collected. */
const GROWTH = 4;
/** 32 MB. */
const MAX_SLOTS = 1 << 21;

/** Two numbers for each key of two hashes. An entry whose `proof` is 0 is a proof, and a higher `disproof` makes it worth more. */
export class ProofTable {
  /** Those of the entry that `find` last found. */
  proof = 0;
  disproof = 0;
  #slots = new Int32Array(FIELDS * FIRST_SLOTS);
  #used = 0;
  readonly #maxSlots: number;

  constructor(maxSlots = MAX_SLOTS) {
    this.#maxSlots = maxSlots;
  }

  find(hash: number, check: number): boolean {
    const at = this.#placeOf(hash, check);
    if (this.#slots[at + 1] === 0) return false;
    this.proof = this.#slots[at + 2] ?? 0;
    this.disproof = this.#slots[at + 3] ?? 0;
    return true;
  }

  set(hash: number, check: number, proof: number, disproof: number): void {
    const slots = this.#slots;
    const at = this.#placeOf(hash, check);
    if (slots[at + 1] === 0) this.#used++;
    slots[at] = hash;
    // The lowest bit tells a used slot from an empty one.
    slots[at + 1] = check | 1;
    slots[at + 2] = proof;
    slots[at + 3] = disproof;
    if (this.#used > (0.7 * slots.length) / FIELDS) this.#makeRoom();
  }

  /** The key's slot, or the empty one where it would go. */
  #placeOf(hash: number, check: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let at = (FIELDS * hash) & mask;
    while (slots[at + 1] !== 0 && (slots[at] !== hash || slots[at + 1] !== (check | 1))) at = (at + FIELDS) & mask;
    return at;
  }

  #makeRoom(): void {
    const old = this.#slots;
    const forgets = old.length >= FIELDS * this.#maxSlots;
    const cheap = forgets ? this.#cheapProofs() : 0;
    // To forget takes no second table. If the walk starts at an empty slot, an entry can only move to one that it has passed.
    let start = 0;
    while (old[start + 1] !== 0) start += FIELDS;
    if (!forgets) this.#slots = new Int32Array(Math.min(GROWTH * old.length, FIELDS * this.#maxSlots));
    this.#used = 0;
    for (let step = 0; step < old.length; step += FIELDS) {
      const at = (start + step) & (old.length - 1);
      const check = old[at + 1] ?? 0;
      const proof = old[at + 2] ?? 0;
      const disproof = old[at + 3] ?? 0;
      old[at + 1] = 0;
      if (check !== 0 && (!forgets || (proof === 0 && disproof > cheap)))
        this.set(old[at] ?? 0, check, proof, disproof);
    }
  }

  /** The worth up to which proofs must go: that of half of them, unless to forget the guesses makes room enough. */
  #cheapProofs(): number {
    const slots = this.#slots;
    const worths = new Int32Array(this.#used);
    let proofs = 0;
    for (let at = 0; at < slots.length; at += FIELDS) {
      if (slots[at + 1] !== 0 && slots[at + 2] === 0) worths[proofs++] = slots[at + 3] ?? 0;
    }
    return proofs < 0.75 * this.#used ? -1 : (worths.subarray(0, proofs).sort()[proofs >> 1] ?? 0);
  }
}
