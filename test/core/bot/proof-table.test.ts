import { expect, test } from 'vitest';
import { ProofTable } from '../../../core/bot/proof-table.ts';
import { upTo } from './oracle.ts';

const MAX_SLOTS = 1 << 12;

/** Keys that crowd together, some of them around the table's end, so that most entries lie away from their own slot. */
const keyOf = (number) => [16 * (number % 256) - 3, 2 * number];

function tableOf(count, isProof) {
  const table = new ProofTable(MAX_SLOTS);
  for (let number = 0; number < count; number++) table.set(...keyOf(number), isProof(number) ? 0 : 1, number);
  const found = upTo(count).filter((number) => table.find(...keyOf(number)) && table.disproof === number);
  return { proofs: found.filter(isProof).length, guesses: found.filter((number) => !isProof(number)).length };
}

test.each([2940, 14_000])('a table that is given %i entries forgets guesses, and still finds every proof', (count) => {
  const { proofs, guesses } = tableOf(count, (number) => number % 7 === 6);
  expect(proofs).toBe(count / 7);
  expect(proofs + guesses).toBeLessThan(0.7 * MAX_SLOTS);
});

test('a table that is full of proofs keeps those that are worth most, and does not grow', () => {
  const count = 3 * MAX_SLOTS;
  const table = new ProofTable(MAX_SLOTS);
  const worthOf = (number) => (number % 16 === 0 ? count + number : number);
  for (const number of upTo(count)) table.set(...keyOf(number), 0, worthOf(number));
  const kept = upTo(count).filter((number) => table.find(...keyOf(number)) && table.disproof === worthOf(number));
  expect(kept.filter((number) => number % 16 === 0)).toHaveLength(count / 16);
  expect(kept.length).toBeLessThan(0.7 * MAX_SLOTS);
});
