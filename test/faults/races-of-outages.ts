// Races with the end of an outage, in the form of races.ts.
import { create, keyNumber, requestsFor } from './harness/requests.ts';

const TURN = 60;

/** The outage begins with ten seconds left, and is still going on long after the deadline. So they run out at tick 10. */
async function interrupted({ send, wait, beginOutage }, limit) {
  const game = requestsFor(await send(create(keyNumber(1), limit)));
  wait(TURN - 10);
  beginOutage();
  wait(50);
  return game;
}

const LIMITS = { 'a limit on each turn': { turnSeconds: TURN }, 'a clock': { clock: { seconds: TURN, increment: 2 } } };

export const AROUND_AN_OUTAGE = [
  ...Object.entries(LIMITS).map(([name, limit]) => ({
    name: `a move, its copy and the deadline, as an outage ends, with ${name}`,
    endings: 2,
    async prepare(tools) {
      const game = await interrupted(tools, limit);
      return { A: [game.move(1, 0, 0)], B: [game.move(1, 0, 0)], ticks: [10] };
    },
  })),
  {
    name: 'two readers and the deadline, as an outage ends',
    endings: 2,
    async prepare(tools) {
      const game = await interrupted(tools, LIMITS['a clock']);
      return { A: [game.read(), game.read()], B: [game.read()], ticks: [10] };
    },
  },
  {
    name: 'a move during an outage, and a reader after it',
    endings: 1,
    async prepare(tools) {
      const game = await interrupted(tools, LIMITS['a clock']);
      return { A: [game.move(1, 0, 0)], B: [game.read()], ticks: [5] };
    },
  },
  {
    name: 'a reader who remembers that there was no outage, and a move',
    endings: 1,
    async prepare({ send, warmedBy, wait, beginOutage }) {
      const game = requestsFor(await send(create(keyNumber(1), { turnSeconds: TURN })));
      wait(TURN - 2);
      const warm = await warmedBy(game.read());
      wait(1);
      beginOutage();
      wait(1);
      return { A: warm(game.read()), B: [game.move(1, 0, 0)] };
    },
  },
];
