// Glicko-2, with each game as a rating period of its own.
import glicko2 from 'glicko2-lite';

export interface Rating {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
}

export const FIRST_RATING: Rating = { rating: 1500, deviation: 350, volatility: 0.06 };

const TAU = 0.5;

/** With one game a period, the volatility can run away, and take the ratings to infinity. */
const MAX_VOLATILITY = 0.1;

/** A score is 1 for a win, 0.5 for a draw and 0 for a loss. */
export function rate(own: Rating, games: readonly (readonly [opponent: Rating, score: number])[]): Rating {
  const played = games.map(([{ rating, deviation }, score]): glicko2.Opponent => [rating, deviation, score]);
  const { rating, rd, vol } = glicko2(own.rating, own.deviation, own.volatility, played, { tau: TAU });
  return { rating, deviation: Math.min(rd, FIRST_RATING.deviation), volatility: Math.min(vol, MAX_VOLATILITY) };
}
