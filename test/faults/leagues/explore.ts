// Two ways to pick the schedules of a league's race: all that depart little from the plain one, and at random.
import { seeded } from '../../support/random.ts';
import { Violation } from '../harness/referee.ts';
import { prepare, run } from './run.ts';

/** While one call in seven fails, a request of sixty calls all but never ends. Once the faults stop, it must. */
const MOST_FAULTS = 2000;

const replay = ({ name }) => `npx tsx test/faults/replay.ts "${name}"`;

/** A violation is given the steps that led to it. */
async function runTelling(prepared, choose, how) {
  const steps = [];
  const noting = (options) => steps[steps.push(choose(options)) - 1];
  return run(prepared, noting).catch((error) => {
    if (!(error instanceof Violation)) throw error;
    throw new Violation(`${error.message}\n${steps.map((step) => step.describe()).join('\n')}\n${how}`);
  });
}

/** Every schedule with at most so many departures: a fault, a switch of actors, or a write out of its order. */
export async function exploreLeague(race, departures) {
  const prepared = await prepare(race);
  const counts = { schedules: 0, faults: 0 };
  const starts = [[]];
  for (let start = starts.pop(); start; start = starts.pop()) {
    const choices = [];
    let spent = 0;
    const choose = (options) => {
      const choice = start[choices.length] ?? 0;
      for (let other = 1; choices.length >= start.length && other < options.length; other++) {
        if (!options[other].departure || spent < departures) starts.push([...choices, other]);
      }
      choices.push(choice);
      if (options[choice].departure) spent++;
      return options[choice];
    };
    const path = await runTelling(prepared, choose, `Replay it with: ${replay(race)}`);
    counts.schedules++;
    counts.faults += path.filter(({ fault }) => fault).length;
  }
  return counts;
}

/** One schedule for each seed from `first` on. Resolves to how often each fault was injected. */
export async function sampleLeague(race, count, first = 0) {
  const prepared = await prepare(race);
  const faults = {};
  for (let seed = first; seed < first + count; seed++) {
    const random = seeded(seed);
    const faultRate = random.pick([0, 0.03, 0.08, 0.15]);
    const switchRate = random.pick([0.03, 0.1, 0.5]);
    let injected = 0;
    const choose = (options) => {
      const roll = random.next();
      const kind = options.filter(({ fault, departure }) => {
        if (roll < faultRate && injected < MOST_FAULTS) return fault;
        return roll < faultRate + switchRate ? departure && !fault : !departure;
      });
      const option = random.pick(kind) ?? options[0];
      if (option.fault) injected++;
      return option;
    };
    for (const { fault } of await runTelling(prepared, choose, `Replay it with: ${replay(race)} ${seed}`)) {
      if (fault) faults[fault] = (faults[fault] ?? 0) + 1;
    }
  }
  return faults;
}
