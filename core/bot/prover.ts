// Proves wins by depth-first proof-number search. A position's proof number guesses how many more positions must be won
// to prove it, and its disproof number how many must be held to refute it. The search goes where the numbers are lowest.
//
// The attacker tries only promising moves, so a refutation means only that no win was found. The defender tries every
// move that could matter, so a proof is certain.
import { other, type Player } from '../rules/board.ts';
import { attacksOf, byAppeal, firstProofOf, forcedDefences, type Reach } from './candidates.ts';
import { quickWin } from './fours.ts';
import { freeSquares, type Square } from './grid.ts';
import type { Position } from './position.ts';
import { ProofTable } from './proof-table.ts';
import { FOUR } from './shapes.ts';
import { block, decided, forcedMove } from './tactics.ts';
import { zoneOf } from './zone.ts';

const NEVER = 1 << 28;

/** A proof is stored as its first move, with the number of moves to the win above it. */
const MOVE_BITS = 11;
const moveIn = (proof: number): Square => proof & ((1 << MOVE_BITS) - 1);

/** The work that a new position gets for a win by fours, and then for one by threats. */
const FOURS_WORK = 300;
const THREATS_WORK = 3000;
/** The work for showing that a pass would lose, without which a quiet move is dropped. */
const PASS_WORK = 10_000;
/** A move is followed until it looks this many times as hard as the next best. Switching sooner would repeat work. */
const PATIENCE = 1.5;
/** After this many defences that don't fall at once, the rest are left to the search. */
const MAX_HARD = 3;
/** How many squares the remembered defences may have in all. They take a few MB. */
const MAX_DEFENCES = 1 << 18;

export class Prover {
  readonly #position: Position;
  readonly #table: ProofTable;
  /** The defences to each quiet move that have not been beaten at once, by the key of the position after it. */
  readonly #defences = new Map<number, readonly Square[]>();
  #defenceCount = 0;
  #attacker: Player = 1;
  #limit = 0;
  /** The numbers of the position that was last looked up or searched. Once it is proved, `#disproof` holds the proof. */
  #proof = 0;
  #disproof = 0;

  /** It follows the position as moves are placed and taken back, and keeps what it has proved while there is room. */
  constructor(position: Position, table = new ProofTable()) {
    this.#position = position;
    this.#table = table;
  }

  /** Whether the attacker, whoever is to move, is proved to win with this much more work. */
  proves(attacker: Player, reach: Reach, work: number): boolean {
    this.#attacker = attacker;
    this.#limit = this.#position.work + work;
    return this.#search(reach, NEVER, NEVER);
  }

  /** Like `proves`, but spends an eighth of the work on threats alone first, which find most wins far sooner. */
  wins(attacker: Player, work: number): boolean {
    return this.proves(attacker, 'threats', work / 8) || this.proves(attacker, 'quiet', (7 * work) / 8);
  }

  /** The attacker's known proof, here or `after` one more move: what to play, and how many moves the win may take. */
  proofFor(attacker: Player, after?: Square): { readonly move: Square; readonly length: number } | undefined {
    const position = this.#position;
    const hash = after ? position.hashAfter(after) : position.hash;
    const check = after ? position.checkAfter(after) : position.check;
    this.#attacker = attacker;
    if (!this.#lookUp('quiet', hash, check) || this.#proof !== 0) return undefined;
    return { move: moveIn(this.#disproof), length: this.#disproof >> MOVE_BITS };
  }

  /** Takes a proof that was found in another way. */
  note(attacker: Player, move: Square, length: number): void {
    this.#attacker = attacker;
    this.#store('quiet', 0, (length << MOVE_BITS) | move);
  }

  /** The moves that may save the player to move, the likeliest first. Any other is proved to lose. */
  defences(work: number): Square[] {
    const position = this.#position;
    this.#attacker = other(position.turn);
    return forcedDefences(position) ?? this.#defencesToPass(work) ?? byAppeal(position, freeSquares(position.grid));
  }

  /** Searches until the position is decided, one of its numbers reaches its limit, or the work is spent. */
  #search(reach: Reach, maxProof: number, maxDisproof: number): boolean {
    const position = this.#position;
    const isKnown = this.#lookUp(reach, position.hash, position.check);
    if (isKnown ? this.#proof === 0 || this.#proof >= NEVER : this.#settlesAtOnce(reach)) return this.#proof === 0;
    const isAttacking = position.turn === this.#attacker;
    const moves = isAttacking ? attacksOf(position, reach) : (forcedDefences(position) ?? this.#defencesToQuiet(reach));
    if (!moves) return this.#store(reach, NEVER, 0);

    // `own` is the number that the player to move wants to bring to 0, and `theirs` the other.
    const own: number[] = [];
    const theirs: number[] = [];
    const take = (index: number): void => {
      own[index] = isAttacking ? this.#proof : this.#proof === 0 ? NEVER : this.#disproof;
      theirs[index] = isAttacking ? this.#disproof : this.#proof;
      if (this.#proof === 0) longest = Math.max(longest, this.#disproof >> MOVE_BITS);
    };
    let longest = isAttacking ? 0 : 3;
    for (let index = 0; index < moves.length; index++) {
      const move = moves[index] ?? 0;
      if (!this.#lookUp(reach, position.hashAfter(move), position.checkAfter(move))) {
        this.#proof = isAttacking ? firstProofOf(position, move, index) : 1;
        this.#disproof = !isAttacking && position.rank(move, position.turn) >= FOUR ? 2 : 1;
      }
      take(index);
    }
    position.work += 6 + 2 * moves.length;

    const [maxOwn, maxTheirs] = isAttacking ? [maxProof, maxDisproof] : [maxDisproof, maxProof];
    for (;;) {
      let best = 0;
      let least = NEVER;
      let second = NEVER;
      let open = 0;
      let sum = 0;
      let most = 0;
      for (let index = 0; index < moves.length; index++) {
        const number = own[index] ?? NEVER;
        if (number >= NEVER) continue;
        open++;
        sum += theirs[index] ?? 0;
        most = Math.max(most, theirs[index] ?? 0);
        second = Math.min(second, Math.max(least, number));
        if (number >= least) continue;
        least = number;
        best = index;
      }
      const move = moves[best] ?? 0;
      if (isAttacking ? least === 0 : open === 0) return this.#store(reach, 0, ((longest + 1) << MOVE_BITS) | move);
      if (least === 0 || open === 0) return this.#store(reach, NEVER, 0);
      // An attacker's moves lead to the same positions in many orders, so a sum would count those many times.
      const total = Math.min(isAttacking ? most + open - 1 : sum, NEVER - 1);
      if (least >= maxOwn || total >= maxTheirs || position.work >= this.#limit) {
        return isAttacking ? this.#store(reach, least, total) : this.#store(reach, total, least);
      }
      const ownLimit = Math.min(maxOwn, Math.floor(second * PATIENCE) + 1);
      const theirLimit = isAttacking ? maxTheirs - open + 1 : maxTheirs - total + (theirs[best] ?? 0);
      position.place(move);
      this.#search(reach, isAttacking ? ownLimit : theirLimit, isAttacking ? theirLimit : ownLimit);
      position.takeBack(move);
      take(best);
    }
  }

  /** Looks at a new position for what is cheap to see. If that decides it, the result is stored. */
  #settlesAtOnce(reach: Reach): boolean {
    const position = this.#position;
    const isAttacking = position.turn === this.#attacker;
    const score = decided(position);
    if (score || position.free === 0) {
      if (score !== 0 && score > 0 === isAttacking) this.#store('threats', 0, (3 << MOVE_BITS) | forcedMove(position));
      else this.#store(reach, NEVER, 0);
      return true;
    }
    if (!isAttacking) {
      if (block(position) || !quickWin(position, position.work + FOURS_WORK)) return false;
      this.#store(reach, NEVER, 0);
      return true;
    }
    if (reach === 'quiet') return this.#provesByThreats(THREATS_WORK);
    const line: Square[] = [];
    if (!quickWin(position, position.work + FOURS_WORK, 0, line)) return false;
    this.#storeLine(line);
    return true;
  }

  /** `line` has fours and their blocks, the last move first. Only the fours are choices, so only they take room in the table. */
  #storeLine(line: Square[]): void {
    const position = this.#position;
    const length = line.length + 3;
    const four = line.pop();
    const reply = line.pop();
    if (!four || !reply) return;
    position.place(four);
    position.place(reply);
    this.#storeLine(line);
    position.takeBack(reply);
    position.takeBack(four);
    this.#store('threats', 0, (length << MOVE_BITS) | four);
  }

  #provesByThreats(work: number): boolean {
    const limit = this.#limit;
    this.#limit = this.#position.work + work;
    const isProved = this.#search('threats', NEVER, NEVER);
    this.#limit = limit;
    return isProved;
  }

  /** Nothing, if the attacker's last move threatens too little to go on with. */
  #defencesToQuiet(reach: Reach): readonly Square[] | undefined {
    if (reach === 'threats') return undefined;
    const position = this.#position;
    const key = this.#attacker === 1 ? position.key : -position.key;
    const known = this.#defences.get(key);
    if (known) return known;
    const all = this.#defencesToPass(PASS_WORK);
    if (!all) return undefined;
    // Most of them fall at once, and would make the move look far harder to prove than it is.
    let hard = 0;
    const left = all.filter((move) => {
      if (hard >= MAX_HARD) return true;
      position.place(move);
      const isBeaten = this.#provesByThreats(THREATS_WORK);
      position.takeBack(move);
      if (!isBeaten) hard++;
      return !isBeaten;
    });
    if (this.#defenceCount > MAX_DEFENCES) {
      this.#defences.clear();
      this.#defenceCount = 0;
    }
    this.#defences.set(key, left);
    this.#defenceCount += 1 + left.length;
    return left;
  }

  /** If a pass would lose to threats, the squares on which a mark could change that proof. */
  #defencesToPass(work: number): Square[] | undefined {
    const position = this.#position;
    position.pass();
    const zone = this.#provesByThreats(work) ? this.#zone() : undefined;
    position.pass();
    return zone && byAppeal(position, zone);
  }

  /** The zone of a win by threats. There is none if a step of its proof was forgotten, and is not found again. */
  #zone(): Square[] | undefined {
    const position = this.#position;
    let isWhole = true;
    const zone = zoneOf(position, () => {
      isWhole &&= this.#provesByThreats(THREATS_WORK);
      // Once the zone is lost, any move will do to end the walk.
      return isWhole ? moveIn(this.#disproof) : position.grid.marks.indexOf(0);
    });
    return isWhole ? zone : undefined;
  }

  /** A proof by threats alone holds for any reach. */
  #lookUp(reach: Reach, hash: number, check: number): boolean {
    const table = this.#table;
    let isFound = table.find(hash, check ^ this.#saltFor('threats'));
    if (reach === 'quiet' && !(isFound && table.proof === 0)) isFound = table.find(hash, check ^ this.#saltFor(reach));
    this.#proof = table.proof;
    this.#disproof = table.disproof;
    return isFound;
  }

  /** Gives whether that is a proof. */
  #store(reach: Reach, proof: number, disproof: number): boolean {
    const { hash, check } = this.#position;
    this.#table.set(hash, check ^ this.#saltFor(reach), proof, disproof);
    this.#proof = proof;
    this.#disproof = disproof;
    return proof === 0;
  }

  #saltFor(reach: Reach): number {
    return 4 * this.#attacker + (reach === 'quiet' ? 2 : 0);
  }
}
