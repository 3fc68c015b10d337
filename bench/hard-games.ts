// The games on which a review's limits are measured.
import { atRandom, endless, filled, sparing } from '../test/support/long-games.ts';

const board = (inARow, exact = false, size = 32) => ({ size, inARow, exact });

export const HARD_GAMES = {
  '300 random moves, five in a row': () => endless(board(5), 300, atRandom),
  '300 random moves, six in a row': () => endless(board(6), 300, atRandom),
  '300 crowded moves, six in a row': () => ({ ...endless(board(6, false, 22), 300, atRandom), size: 32 }),
  '300 moves by the bot, five in a row': () => endless(board(5), 300, sparing),
  '300 moves by the bot, six in a row': () => endless(board(6), 300, sparing),
  '600 moves by the bot, exactly six': () => endless(board(6, true), 600, sparing),
  '900 random moves, eight in a row': () => endless(board(8), 900, atRandom),
  'full, four in a row': () => filled(board(4)),
  'full, five in a row': () => filled(board(5)),
  'full, six in a row': () => filled(board(6)),
  'full, exactly five': () => filled(board(5, true)),
  'full, exactly seven': () => filled(board(7, true)),
  'full, a whole line': () => filled(board(32)),
  'full 16×16, five in a row': () => filled(board(5, false, 16)),
};
