import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mean, sum } from '../../bench/figures.ts';
import { seededDice } from '../../core/bot/dice.ts';
import { estimate, inputsOf } from '../../core/bot/estimate.ts';
import { freeSquares } from '../../core/bot/grid.ts';
import { Links } from '../../core/bot/links.ts';
import { MoveOrder, moveOf, promiseOf } from '../../core/bot/move-order.ts';
import { PROVED } from '../../core/bot/tactics.ts';
import { TRAINED } from '../../core/bot/trained.ts';
import { chanceOf, fitNetwork } from '../../scripts/train/fit-network.ts';
import { END, fitOrder, linkTraitsOf, traitsOf } from '../../scripts/train/fit-order.ts';
import { chancesIn } from '../../scripts/train/lessons.ts';
import { openingOf, selfPlay, startOf } from '../../scripts/train/self-play.ts';
import { sourceOf } from '../../scripts/train/source.ts';
import { train, untrained } from '../../scripts/train/train.ts';
import { upTo } from '../core/bot/oracle.ts';

/** Calls `visit` with each position of a few quick games. */
function overGames(games, weights, visit) {
  return upTo(games).flatMap((number) => {
    const position = startOf(openingOf(number), weights);
    return selfPlay(number, TRAINED, 1000)
      .turns.slice(0, 20)
      .map(({ move }) => {
        const seen = visit(position, new Links(position));
        position.place(move);
        return seen;
      });
  });
}

test('training gives the same weights twice, and reads none of those that are shipped', () => {
  const reads = Object.keys(TRAINED).map((name) => vi.spyOn(TRAINED, name, 'get'));
  onTestFinished(() => vi.restoreAllMocks());
  const run = (games) =>
    train(
      [
        { games: 4, work: 1000 },
        { games, work: 1000 },
      ],
      () => {},
    );
  const weights = run(4);
  expect(run(4)).toEqual(weights);
  expect(run(5)).not.toEqual(weights);
  expect(reads.flatMap(({ mock }) => mock.calls)).toEqual([]);
});

test('the shipped file is written as training writes it, and has every weight', () => {
  const lengths = (weights) => Object.entries(weights).map(([name, { length }]) => [name, length]);
  expect(readFileSync('core/bot/trained.ts', 'utf8').replaceAll('\r', '')).toBe(sourceOf(TRAINED));
  expect(lengths(TRAINED)).toEqual(lengths(untrained()));
});

test("a position's chances are half the search's opinion and half the ending, for whoever moves", () => {
  const chancesOf = (...scores) => chancesIn(scores.map((score) => ({ move: 1, score })));
  expect(chancesOf(0, 0, undefined, PROVED)).toEqual([0.25, 0.75, 0, 1]);
  expect(chancesOf(PROVED, 0, 0)).toEqual([0.75, 0.5, 0.5]);
});

test("a fitted network makes the bot's estimate give the chances that it was shown", () => {
  const chanceIn = (position) =>
    chanceOf(20 * (position.count(3, position.turn) - position.count(3, 3 - position.turn)));
  const verdicts = overGames(8, TRAINED, (position, links) => ({
    inputs: new Uint16Array(inputsOf(position, links)),
    chance: chanceIn(position),
  }));
  const network = fitNetwork(
    upTo(24).flatMap(() => verdicts),
    seededDice(0),
  );
  const errors = overGames(8, { ...TRAINED, ...network }, (position, links) =>
    Math.abs(chanceOf(estimate(position, links)) - chanceIn(position)),
  );
  expect(mean(verdicts.map(({ chance }) => Math.abs(chance - 0.5)))).toBeGreaterThan(0.1);
  expect(mean(errors)).toBeLessThan(0.02);
});

test("a move's promise in the search is the sum of the traits that training gives it", () => {
  const { ranks, rankPairs, shapes, room, nearness, links } = TRAINED;
  const weights = [ranks, rankPairs, shapes, room, nearness, links].flat();
  overGames(2, TRAINED, (position, links) => {
    const order = new MoveOrder(position, links, () => 0);
    const linked = linkTraitsOf(links);
    const sumFor = (move) =>
      sum([...traitsOf(position, order, move), ...(linked[move] ?? [])].map((at) => weights[at]));
    const candidates = order.sortWithLinks(freeSquares(position.grid));
    expect(candidates.map(promiseOf)).toEqual(candidates.map(moveOf).map(sumFor));
  });
});

test('a trait that is chosen three times in four is fitted 40 × ln 3 = 44 points above its rival', () => {
  const choices = upTo(4000).map((at) => ({ traits: Uint16Array.of(0, END, 1, END), chosen: at % 4 ? 0 : 1 }));
  const { ranks } = fitOrder(choices, seededDice(0));
  expect(Math.abs(ranks[0] - ranks[1] - 44)).toBeLessThan(5);
});
