import { UNITS } from '../../core/bot/estimate.ts';
import { ROOMS } from '../../core/bot/move-order.ts';
import { RANKS } from '../../core/bot/shapes.ts';
import type { Weights } from '../../core/bot/weights.ts';

/** How many numbers a row of each table has. */
const WIDTHS: Record<keyof Weights, number> = {
  inputs: UNITS,
  biases: UNITS,
  ranks: RANKS,
  rankPairs: RANKS,
  shapes: 8,
  room: ROOMS,
  nearness: ROOMS,
  links: 8,
};

/** The text of core/bot/trained.ts. */
export function sourceOf(weights: Weights): string {
  const tables = (Object.keys(WIDTHS) as (keyof Weights)[]).map((name) => {
    const numbers = weights[name].map(String);
    const digits = Math.max(...numbers.map(({ length }) => length));
    const cells = numbers.map((number, at) => `${at % WIDTHS[name] ? ' ' : '\n    '}${number.padStart(digits)},`);
    return `  ${name}: [${cells.join('')}\n  ],\n`;
  });
  return `// Written by \`npm run train\`. Don't edit it.
import type { Weights } from './weights.ts';

// biome-ignore format: the rows of each table
export const TRAINED: Weights = {
${tables.join('')}};
`;
}
