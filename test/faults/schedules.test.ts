import { afterAll, beforeAll, expect, test } from 'vitest';
import { openEngine } from './harness/engine.ts';
import { explore, replay } from './harness/explore.ts';
import { RACES } from './races.ts';

let engine;
beforeAll(async () => {
  engine = await openEngine();
});
afterAll(() => engine.close());

const twoRivals = RACES.find(({ name }) => name === 'two rival moves (one item)');

// schedules.check.ts has every race.
test.each(
  RACES.filter(({ name }) => /^two rival moves and a reader|^two searches in|^a reader who remembers/.test(name)).map(
    (race) => [race.name, race],
  ),
)('with no fault, every schedule is safe and every ending is reached for %s', async (_, race) => {
  expect((await explore(engine, race, 0)).endings).toBe(race.endings);
});

test('every schedule with one fault is safe for two rival moves', async () => {
  expect((await explore(engine, twoRivals, 1)).endings).toBe(2);
});

test('the schedules of two readers are the interleavings of two pairs of steps', async () => {
  const race = {
    async prepare(tools) {
      const [{ id }] = (await twoRivals.prepare(tools)).A;
      return { A: [{ op: 'read', id }], B: [{ op: 'read', id }] };
    },
  };
  // 4! / (2! × 2!)
  expect((await explore(engine, race, 0)).schedules).toBe(6);
});

test('an engine that ignores conditions is caught, with a schedule that replays the failure', async () => {
  const careless = {
    perform: (table, { Command, input }) =>
      engine.perform(table, { Command, input: input.Item ? { TableName: input.TableName, Item: input.Item } : input }),
  };
  const { message } = await explore(careless, twoRivals, 0).catch((error) => error);
  expect(message).toContain('wrote a head that does not follow from the one before');

  const steps = [];
  const schedule = message.split(' ').at(-1);
  await expect(replay(careless, twoRivals, 0, schedule, (step) => steps.push(step))).rejects.toThrow('does not follow');
  expect(steps.filter((step) => step.includes('PutItem head'))).toHaveLength(2);
});
