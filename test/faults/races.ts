// The races whose schedules are explored. `prepare` plays up to the race, and returns a queue of requests for each
// instance, and `ticks`: the seconds from now at which the clock will stand, one jump after another.
// `skews` are the seconds by which an instance's clock is ahead.
// `endings` is how many ways the contract lets it turn out when nothing fails; the exploration must reach them all.
// `quickFaults` and `fullFaults` bound the faults in one schedule, for a quick run and a full one.
import { KEEP_SECONDS } from './harness/instance.ts';
import { create, keyNumber, requestsFor } from './harness/requests.ts';
import { AROUND_AN_OUTAGE } from './races-of-outages.ts';
import { BETWEEN_PEOPLE } from './races-of-people.ts';

const KEY = keyNumber(1);
const PAGED = 20;
const BANDED = 33;
const TURN = 60;

async function gameAfter(send, options, cells = []) {
  const game = requestsFor(await send(create(KEY, options)));
  if (options.opponent === 'invite') game.tokens[2] = (await send(game.join(keyNumber(2)))).seats[0].token;
  for (const [index, cell] of cells.entries()) await send(game.move(index + 1, ...cell));
  return game;
}

/** Fills the rows from the top, which completes no line. */
const filling = (count) => Array.from({ length: count }, (_, at) => [Math.floor(at / PAGED), at % PAGED]);

/** Player 1 needs only the last cell of row 0. */
const nearlyWon = (size) => Array.from({ length: 2 * size - 2 }, (_, at) => [at % 2, Math.floor(at / 2)]);

const ON_EVERY_LAYOUT = [
  {
    name: 'two rival moves',
    endings: 2,
    async prepare({ send }, size) {
      const game = await gameAfter(send, { size }, [[0, 0]]);
      return { A: [game.move(2, 0, 1)], B: [game.move(2, 1, 0)] };
    },
  },
  {
    name: 'a winning move and its copy, from a remembered head',
    endings: 1,
    async prepare({ send, warmedBy }, size) {
      const game = await gameAfter(send, { size }, nearlyWon(size));
      const warm = await warmedBy(game.read());
      const win = game.move(2 * size - 1, 0, size - 1);
      return { A: warm(win), B: [win] };
    },
  },
  {
    name: 'a move, its copy and the next move',
    endings: 2,
    async prepare({ send }, size) {
      const game = await gameAfter(send, { size });
      return { A: [game.move(1, 0, 0)], B: [game.move(1, 0, 0)], C: [game.move(2, 0, 1)] };
    },
  },
  {
    name: 'two rival moves and a reader',
    endings: 2,
    async prepare({ send }, size) {
      const game = await gameAfter(send, { size }, [[0, 0]]);
      return { A: [game.move(2, 0, 1)], B: [game.move(2, 1, 0)], C: [game.read()] };
    },
  },
  {
    name: 'a slow move while two more are played in its row',
    endings: 1,
    async prepare({ send }, size) {
      const game = await gameAfter(send, { size }, [[0, 0]]);
      return { A: [game.move(2, 0, 1)], B: [game.move(2, 0, 1), game.move(3, 0, 2)] };
    },
  },
  {
    name: 'a move sent early, while the two before it are played',
    endings: 2,
    async prepare({ send }, size) {
      const game = await gameAfter(send, { size });
      return { A: [game.move(3, 0, 1)], B: [game.move(1, 0, 0), game.move(2, 1, 1)] };
    },
  },
  {
    name: 'a move on a cell that is taken meanwhile',
    endings: 1,
    async prepare({ send }, size) {
      const game = await gameAfter(send, { size });
      return { A: [game.move(3, 0, 1)], B: [game.move(1, 0, 0), game.move(2, 0, 1)] };
    },
  },
  {
    name: 'the next move on an instance whose commit failed, and a rival',
    endings: 2,
    quickFaults: 1,
    async prepare({ send }, size) {
      const game = await gameAfter(send, { size });
      return { A: [game.move(1, 0, 0), game.move(2, 1, 1)], B: [game.move(1, 0, 1)] };
    },
  },
  {
    name: 'a refusal that a remembered head would get wrong',
    endings: 1,
    async prepare({ send, warmedBy }, size) {
      const game = await gameAfter(send, { size }, [[0, 0]]);
      const warm = await warmedBy(game.read());
      return { A: warm(game.move(2, 0, 0)), B: [game.move(2, 1, 1)], C: warm(game.move(2, 1, 1, 1)) };
    },
  },
  {
    name: 'a winning move and a resignation',
    endings: 2,
    async prepare({ send }, size) {
      const game = await gameAfter(send, { size }, nearlyWon(size));
      return { A: [game.move(2 * size - 1, 0, size - 1)], B: [game.resign(1)], C: [game.read()] };
    },
  },
  {
    name: 'a move, its copy and the deadline',
    endings: 2,
    async prepare({ send, warmedBy, wait }, size) {
      const game = await gameAfter(send, { size, turnSeconds: TURN }, [[0, 0]]);
      const warm = await warmedBy(game.read());
      wait(TURN - 1);
      return { A: warm(game.move(2, 1, 1)), B: [game.move(2, 1, 1)], ticks: [1] };
    },
  },
  {
    name: 'a move, a reader and the deadline',
    endings: 2,
    async prepare({ send, wait }, size) {
      const game = await gameAfter(send, { size, turnSeconds: TURN }, [[0, 0]]);
      wait(TURN - 1);
      return { A: [game.move(2, 1, 1)], B: [game.read(), game.read()], ticks: [1] };
    },
  },
  {
    name: 'an id that comes back while its old game is remembered',
    endings: 3,
    async prepare({ send, warmedBy, wait }, size) {
      const old = await gameAfter(send, { size }, [
        [0, 0],
        [0, 1],
      ]);
      const warm = await warmedBy(old.read());
      wait(KEEP_SECONDS - 1);
      const next = (body) => [requestsFor(body).move(1, 0, 0)];
      return { A: warm(old.move(3, 1, 1)), B: [{ ...create(KEY, { size }), next }], ticks: [1] };
    },
  },
];

const ACROSS_A_LOG_PAGE = [
  {
    name: 'moves 64 and 65 and a listing',
    endings: 2,
    async prepare({ send }, size) {
      const game = await gameAfter(send, { size }, filling(63));
      return { A: [game.move(64, 9, 8)], B: [game.move(65, 9, 7)], C: [game.list(60)] };
    },
  },
  {
    name: 'rivals for move 65 and a copy of move 64',
    endings: 2,
    async prepare({ send }, size) {
      const cells = filling(64);
      const game = await gameAfter(send, { size }, cells);
      return { A: [game.move(65, 9, 8)], B: [game.move(65, 9, 7)], C: [game.move(64, ...cells[63])] };
    },
  },
  {
    name: 'a move on the cell of move 64, once only a page has it',
    endings: 1,
    async prepare({ send }, size) {
      const cells = filling(64);
      const game = await gameAfter(send, { size }, cells);
      return { A: [game.move(66, ...cells[63])], B: [game.move(65, 9, 7)] };
    },
  },
  {
    name: 'a copy of move 64 while moves 64 and 65 are played',
    endings: 1,
    async prepare({ send }, size) {
      const game = await gameAfter(send, { size }, filling(63));
      return { A: [game.move(64, 9, 8)], B: [game.move(64, 9, 8), game.move(65, 9, 7)] };
    },
  },
];

/** Player 1 has all of a diagonal run of five across four tiles but its middle. Player 2 has played far away. */
const GAPPED_RUN = [14, 15, 17, 18].flatMap((at) => [
  [at, at - 1],
  [0, at - 14 + (at % 2) * 9],
]);

const IN_BANDS = [
  {
    name: 'a run closed in the middle across tiles, its copy and a rival',
    endings: 2,
    async prepare({ send }) {
      const game = await gameAfter(send, { size: BANDED, inARow: 5 }, GAPPED_RUN);
      return { A: [game.move(9, 16, 15)], B: [game.move(9, 16, 15)], C: [game.move(9, 30, 30)] };
    },
  },
  {
    name: 'a run that is one too long, with its far end in another tile',
    endings: 1,
    async prepare({ send }) {
      // Columns 11 to 15 would be five. Only the next tile knows that 16 and 17 go on from there.
      const scattered = Array.from({ length: 64 }, (_, at) => [18 + 2 * Math.floor(at / 16), 2 * (at % 16)]);
      const run = [12, 13, 14, 15].flatMap((col) => [
        [5, col],
        [0, 2 * col],
      ]);
      const cells = [[5, 16], [0, 0], [5, 17], [0, 2], ...scattered, ...run];
      const game = await gameAfter(send, { size: BANDED, inARow: 5, exact: true }, cells);
      return { A: [game.move(77, 5, 11)], B: [game.move(77, 5, 11), game.read()] };
    },
  },
  {
    name: 'a late copy of a tile, while two moves are played in it',
    endings: 1,
    async prepare({ send, sendWithLateCopies }) {
      const game = await gameAfter(send, { size: BANDED, inARow: 5 }, [[1, 1]]);
      await sendWithLateCopies(game.move(2, 1, 2));
      return { A: [game.move(3, 1, 3), game.move(4, 1, 4)], B: [game.move(3, 1, 3), game.move(4, 1, 1)] };
    },
  },
  {
    name: 'rivals for the move that rewrites a band, and the move after it',
    endings: 4,
    async prepare({ send }) {
      const game = await gameAfter(send, { size: BANDED }, filling(2));
      return { A: [game.move(3, 0, 5)], B: [game.move(3, 5, 0)], C: [game.move(4, 0, 6)] };
    },
  },
  {
    name: 'a late copy of a band, 512 moves on',
    endings: 1,
    async prepare({ send, sendWithLateCopies }) {
      const cells = filling(516);
      const game = await gameAfter(send, { size: BANDED }, cells.slice(0, 2));
      await sendWithLateCopies(game.move(3, ...cells[2]));
      for (let number = 4; number <= 514; number++) await send(game.move(number, ...cells[number - 1]));
      return { A: [game.move(515, ...cells[514]), game.move(516, ...cells[515])], B: [game.move(515, ...cells[514])] };
    },
  },
];

// None of these touches a page, so the layout makes no difference to them.
const ON_THE_HEAD = [
  {
    name: 'three creates on one key, one with other options',
    endings: 2,
    prepare: () => ({ A: [create(KEY)], B: [create(KEY)], C: [create(KEY, { size: 4 })] }),
  },
  {
    name: 'two creates on one key as its game expires',
    endings: 2,
    quickFaults: 0,
    async prepare({ send, wait }) {
      await gameAfter(send, {}, [[0, 0]]);
      wait(KEEP_SECONDS - 1);
      return { A: [create(KEY)], B: [create(KEY)], ticks: [1] };
    },
  },
  {
    name: 'a repeated create, a move and the deadline',
    endings: 2,
    async prepare({ send, wait }) {
      const game = await gameAfter(send, { turnSeconds: TURN });
      wait(TURN - 1);
      return { A: [create(KEY, { turnSeconds: TURN })], B: [game.move(1, 0, 0)], ticks: [1] };
    },
  },
  {
    name: 'a move on a slow clock, and a reader whose clock is past the deadline',
    endings: 2,
    async prepare({ send, wait }) {
      const game = await gameAfter(send, { turnSeconds: TURN });
      wait(TURN);
      return { A: [game.move(1, 0, 0)], B: [game.read(), game.move(1, 0, 0)], skews: { A: -5, B: 5 } };
    },
  },
  {
    name: 'a move on a slow clock, and a create whose clock is past the expiry',
    endings: 1,
    async prepare({ send, warmedBy, wait }) {
      const game = await gameAfter(send, {});
      const warm = await warmedBy(game.read());
      wait(KEEP_SECONDS);
      return { A: warm(game.move(1, 0, 0)), B: [create(KEY)], C: [create(KEY)], skews: { A: -5, B: 5, C: -5 } };
    },
  },
  {
    name: 'a join, its copy and a rival',
    endings: 2,
    async prepare({ send }) {
      const game = requestsFor(await send(create(KEY, { opponent: 'invite' })));
      return { A: [game.join(keyNumber(2))], B: [game.join(keyNumber(2))], C: [game.join(keyNumber(3))] };
    },
  },
  {
    name: 'a join and the first move',
    endings: 2,
    async prepare({ send, warmedBy }) {
      const game = requestsFor(await send(create(KEY, { opponent: 'invite' })));
      const warm = await warmedBy(game.read());
      return { A: [game.join(keyNumber(2))], B: warm(game.move(1, 0, 0)) };
    },
  },
  {
    name: 'two resignations and the deadline',
    endings: 3,
    async prepare({ send }) {
      const game = await gameAfter(send, { turnSeconds: TURN });
      return { A: [game.resign(1)], B: [game.resign(2)], ticks: [TURN] };
    },
  },
  {
    name: 'both players asking for a rematch, and a reader',
    endings: 1,
    async prepare({ send }) {
      const game = await gameAfter(send, { opponent: 'invite' });
      await send(game.resign(1));
      return { A: [game.rematch(1)], B: [game.rematch(2)], C: [game.read()] };
    },
  },
  {
    name: 'a rematch as its game expires and the id comes back',
    endings: 4,
    quickFaults: 0,
    async prepare({ send, wait }) {
      const game = await gameAfter(send, {});
      await send(game.resign(1));
      wait(KEEP_SECONDS - 1);
      return { A: [game.rematch(1)], B: [create(KEY)], ticks: [1] };
    },
  },
  {
    name: 'a move against the bot, its copy and a rival',
    endings: 2,
    async prepare({ send }) {
      const game = await gameAfter(send, { opponent: 'bot' });
      return { A: [game.move(1, 1, 1)], B: [game.move(1, 1, 1)], C: [game.move(1, 0, 0)] };
    },
  },
  {
    name: 'a late move against the bot, its copy and the deadline',
    endings: 2,
    async prepare({ send, wait }) {
      const game = await gameAfter(send, { opponent: 'bot', turnSeconds: TURN });
      wait(TURN - 1);
      return { A: [game.move(1, 0, 0)], B: [game.move(1, 0, 0)], ticks: [1] };
    },
  },
  {
    name: 'two rematches in which the bot moves first',
    endings: 1,
    async prepare({ send }) {
      const game = await gameAfter(send, { opponent: 'bot', level: 'easy' });
      await send(game.resign(1));
      return { A: [game.rematch(1)], B: [game.rematch(1)] };
    },
  },
];

const onLayout = (layout, size) => (race) => ({
  ...race,
  name: `${race.name} (${layout})`,
  prepare: (tools) => race.prepare(tools, size),
});

const onLargeBoard = (layout, size) => [...ON_EVERY_LAYOUT, ...ACROSS_A_LOG_PAGE].map(onLayout(layout, size));

const withAll = (fields, races) => races.map((race) => ({ ...fields, ...race }));

// A move on a large board is up to eight calls, some side by side, so there each fault multiplies the states far more.
export const RACES = [
  ...withAll({ quickFaults: 1, fullFaults: 2 }, [...ON_EVERY_LAYOUT.map(onLayout('one item', 3)), ...ON_THE_HEAD]),
  ...withAll({ quickFaults: 0, fullFaults: 1 }, onLargeBoard('pages', PAGED)),
  ...withAll({ quickFaults: 0, fullFaults: 1 }, [...onLargeBoard('bands', BANDED), ...IN_BANDS]),
  ...withAll({ quickFaults: 0, fullFaults: 1 }, BETWEEN_PEOPLE),
  ...withAll({ quickFaults: 0, fullFaults: 1, hasOutages: true }, AROUND_AN_OUTAGE),
];
