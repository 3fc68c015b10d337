// How a record says that its game ended, in whichever format.
import type { Recorded } from './record.ts';

/** The first player's points and then the second's, as moves in text end. A star is a game that goes on. */
export const SCORE = /1 ?[-–—:] ?0|0 ?[-–—:] ?1|(?:1\/2|½|0\.5) ?[-–—:] ?(?:1\/2|½|0\.5)|\*/;

const WHOLE_SCORE = new RegExp(`^(?:${SCORE.source})$`);

/** From SGF's `B+R` or `Draw`, or from a score. Anything else, such as `Void`, says nothing. */
export function resultNamed(text: string): Recorded | null {
  const name = text.trim().toLowerCase();
  const [, colour, how = ''] = /^(b|w|black|white)\s*\+\s*([a-z]*)/.exec(name) ?? [];
  if (colour) return { winner: colour.startsWith('b') ? 1 : 2, endedBy: causeNamed(how) };
  if (['0', 'draw', 'jigo'].includes(name)) return { winner: 0, endedBy: null };
  if (name === '*' || !WHOLE_SCORE.test(name)) return null;
  return { winner: name.endsWith('0') ? 1 : name.endsWith('1') ? 2 : 0, endedBy: null };
}

function causeNamed(how: string): Recorded['endedBy'] {
  if (how === 'r' || how.startsWith('res')) return 'resignation';
  return how === 't' || how.startsWith('time') ? 'timeout' : null;
}
