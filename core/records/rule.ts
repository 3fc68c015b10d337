// The rule that a record names, in whichever format.
import type { Board } from '../rules/board.ts';
import type { Given } from '../rules/options.ts';
import { GOMOKU_RUN, quoted, RecordError, type RecordOptions } from './record.ts';

/** Gomocup's numbers, which add up. The missing 2 only says that the engines go on to another game. */
const EXACT = 1;
const RENJU = 4;
const CARO = 8;
const ALL = 15;

/** What a rule's name or number says of the board. A name that isn't known, such as an opening rule's, says nothing. */
export function ruleNamed(place: string, text: string, options: RecordOptions): Given<Board> {
  const name = text.trim().toLowerCase();
  const number = /^\d+$/.test(name) ? Number(name) : undefined;
  const otherGame = number === undefined ? /renju|\bcaro(?![a-z])/.exec(name)?.[0] : otherGameNumbered(number);
  if (otherGame) {
    if (options.inARow) return {};
    throw new RecordError(
      `${place}: ${otherGame} is another game. To read its moves as gomoku, give the length of the run ("inARow", or --in-a-row ${GOMOKU_RUN}).`,
    );
  }
  if (number !== undefined) return { inARow: GOMOKU_RUN, exact: (number & EXACT) !== 0 };
  const [, exactly, run] = /^(exactly\s+)?(\d+|five)[\s-]+in[\s-]+a[\s-]+row$/.exec(name) ?? [];
  if (run) return { inARow: run === 'five' ? GOMOKU_RUN : Number(run), exact: Boolean(exactly) };
  const [, style] = /^(?:gomoku[\s,(-]*)?(standard|exactly\s+(?:five|5)\b|free[ -]?style)/.exec(name) ?? [];
  return style ? { inARow: GOMOKU_RUN, exact: !style.startsWith('free') } : {};
}

function otherGameNumbered(number: number): string | undefined {
  if (number > ALL) return `the rule ${quoted(String(number))}`;
  if (number & RENJU) return 'renju';
  return number & CARO ? 'caro' : undefined;
}
