// How good a position looks, by a neural network of eight units. Its inputs are how many squares of each rank the two
// players have. Each unit adds up its weights for those squares, and counts only if that is above 0. So it can see what a
// plain sum can't, such as that two chances to attack are worth more than twice one.
//
// It was fitted to 395,000 positions from the bot's games against itself on 15×15, by gradient descent on cross-entropy.
// The target was the mean of the game's result and the search's opinion.
import { other } from '../rules/board.ts';
import type { Position } from './position.ts';
import { FORK } from './shapes.ts';

/** The first half speak for the player to move, and the rest against. */
const UNITS = 8;

/** What a square adds to each unit. */
// biome-ignore format: a row for each rank from 1, and a column for each unit
const WEIGHTS = Int16Array.of(
  // A square of the player to move
      3,    4,   -6,   -9,   -2,   -7,  -30,    4,  // two
    -10,  -17,  -18,  -24,  -13,  -33,  -37,  -17,  // two and two
     -9,   17,   20,    8,  -18,   -9,   21,   30,  // open two
     -5,   22,   -7,   -6,  -27,  -23,    4,   12,  // open two and two
     27,   32,   42,   61,  -84,  -39,   22,   64,  // open two and open two
     -3,    9,    3,   22,  -21,  -24,  -49,    5,  // three
    -18,    6,  -11,  -47,  -46,  -45,   30,   -7,  // three and two
     67,   27,   22,   71,  -89,  -50,   15,   20,  // three and open two
     22,   37,   21, -106, -110, -115,  -74,   18,  // three and three
     43,   28,   45,  101, -101,  -60,  -22,   48,  // open three
     49,   59,   30,   -8, -104,  -80,  -12,   29,  // open three and two
    242,  -16,  136,  141, -256,  -47, -386,   18,  // open three and open two
    169,   63,  139,   85, -245,  -61, -317,   12,  // open three and three
    575,  202,  -11,-1174, -615, -306, -167,  476,  // open three and open three
     43,   16,   45,  157, -138, -126,   27,  -20,  // four
     36,   57,   17,   77, -185,  -74, -104,  -23,  // four and two
    204,   49,   83,  211, -300, -163, -404,  -54,  // four and open two
     48,   89,   57,  113, -311,  -32, -247,  -43,  // four and three
    -30,  179, -274, -372, -652,  496,   98, -376,  // four and open three
      0,    0,    0,    0,    0,    0,    0,    0,  // fork
  // A square of the other player
     10,   -7,   -6,  -15,    3,   -4,  -15,   -9,  // two
    -13,  -19,  -32,  -50,   -1,  -32,  -30,  -20,  // two and two
     12,  -15,    2,   29,   14,   19,   14,   -9,  // open two
      0,  -18,  -22,    2,   28,   -5,  -24,  -13,  // open two and two
     28,  -63,  -25,   24,   72,    5,   58,   -3,  // open two and open two
     10,  -22,  -24,  -50,   11,   14,  -10,   -9,  // three
    -18,  -39,  -34,  -18,   24,   -2,   -6,  -21,  // three and two
      0,  -60,   -4,  -26,   78,   38,   31,   20,  // three and open two
    -42,  -68,  -59,  -52,   85,   19,    4,   -8,  // three and three
     -6,  -70,   20,   22,   52,   74,   97,   42,  // open three
      4,  -70,  -23,   47,  108,   26,   81,   21,  // open three and two
     26, -141,   80, -105,  186,   50,  166,  115,  // open three and open two
      5,  -86,   31, -131,  232,   36,   97,  105,  // open three and three
     59, -159,   86,  -27,  291,  -23,  164,  196,  // open three and open three
      2,  -80,  -39,  -75,   97,   35,    4,   40,  // four
    -26, -104,  -37,  -53,  145,   70,   34,   43,  // four and two
    -54, -139,   -6,  -42,  239,   44,  247,  145,  // four and open two
   -142, -112, -124, -272,  259,   90,  139,  140,  // four and three
   -424,   21,-1439,  393,  536, -316,  102,  273,  // four and open three
  -1182,   45,-1110,   80,  441,   16,  210,  250,  // fork
);

const BIASES = Int32Array.of(-833, 1312, 227, -788, 906, 687, -607, -1008);

/** The worth of being the one to move. */
const TURN = 170;

/** For the player to move, with no look ahead. A lead of 250 stands for about three wins in four. */
export function estimate(position: Position): number {
  // One variable for each unit is twice as quick as an array.
  let a = BIASES[0] ?? 0;
  let b = BIASES[1] ?? 0;
  let c = BIASES[2] ?? 0;
  let d = BIASES[3] ?? 0;
  let e = BIASES[4] ?? 0;
  let f = BIASES[5] ?? 0;
  let g = BIASES[6] ?? 0;
  let h = BIASES[7] ?? 0;
  for (let side = 0, at = 0; side < 2; side++) {
    const player = side ? other(position.turn) : position.turn;
    for (let rank = 1; rank <= FORK; rank++, at += UNITS) {
      const count = position.count(rank, player);
      if (count === 0) continue;
      a = (a + Math.imul(count, WEIGHTS[at] ?? 0)) | 0;
      b = (b + Math.imul(count, WEIGHTS[at + 1] ?? 0)) | 0;
      c = (c + Math.imul(count, WEIGHTS[at + 2] ?? 0)) | 0;
      d = (d + Math.imul(count, WEIGHTS[at + 3] ?? 0)) | 0;
      e = (e + Math.imul(count, WEIGHTS[at + 4] ?? 0)) | 0;
      f = (f + Math.imul(count, WEIGHTS[at + 5] ?? 0)) | 0;
      g = (g + Math.imul(count, WEIGHTS[at + 6] ?? 0)) | 0;
      h = (h + Math.imul(count, WEIGHTS[at + 7] ?? 0)) | 0;
    }
  }
  position.work += 4;
  return TURN + ((on(a) + on(b) + on(c) + on(d) - on(e) - on(f) - on(g) - on(h)) >> 2);
}

const on = (sum: number): number => Math.max(0, sum);
