// What the prover knows of each position. It forgets guesses when it is full, but never a proof.

const FIELDS = 4;
const FIRST_SLOTS = 1 << 12;
/** 32 MB. Only proofs can make it grow further. */
const MAX_SLOTS = 1 << 21;

/** Two numbers for each key of two hashes. An entry whose `proof` is 0 is a proof. */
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
    let proofs = 0;
    for (let at = 0; at < old.length; at += FIELDS) if (old[at + 1] !== 0 && old[at + 2] === 0) proofs++;
    const forgets = old.length >= FIELDS * this.#maxSlots && proofs < 0.75 * this.#used;
    // To forget takes no second table. If the walk starts at an empty slot, an entry can only move to one that it has passed.
    let start = 0;
    while (old[start + 1] !== 0) start += FIELDS;
    if (!forgets) this.#slots = new Int32Array(2 * old.length);
    this.#used = 0;
    for (let step = 0; step < old.length; step += FIELDS) {
      const at = (start + step) & (old.length - 1);
      const check = old[at + 1] ?? 0;
      const proof = old[at + 2] ?? 0;
      old[at + 1] = 0;
      if (check !== 0 && (!forgets || proof === 0)) this.set(old[at] ?? 0, check, proof, old[at + 3] ?? 0);
    }
  }
}
