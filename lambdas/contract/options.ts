import type * as v from 'valibot';
import { type Board, boardFault, isSmall, MAX_SMALL_SIZE } from '../rules/board.ts';
import type { Options } from '../rules/game.ts';
import { invalid } from './parse.ts';
import type { CreateRequest } from './requests.ts';

type Fields = v.InferOutput<typeof CreateRequest>;

export function boardOf({ size, inARow }: Pick<Fields, 'size' | 'inARow'>): Board {
  const board = { size, inARow: inARow ?? size };
  const fault = boardFault(board);
  if (fault) throw invalid(fault);
  return board;
}

/** Fills in the defaults, and refuses fields that don't go together. */
export function optionsOf(fields: Fields): Options {
  const board = boardOf(fields);
  const { opponent, player, level, turnSeconds } = fields;
  if (opponent === 'local' && player) {
    throw invalid('"player" needs "opponent" to be "invite" or "bot": a local game gives you both seats.');
  }
  if (opponent !== 'bot' && level) throw invalid('"level" needs "opponent" to be "bot".');
  if (opponent === 'bot' && !isSmall(board.size)) {
    throw invalid(`"size" can be at most ${MAX_SMALL_SIZE} when "opponent" is "bot".`);
  }
  return {
    ...board,
    opponent,
    player: player ?? 1,
    level: opponent === 'bot' ? (level ?? 'best') : null,
    turnSeconds: turnSeconds ?? null,
  };
}
