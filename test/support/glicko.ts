// Glicko-2 from Glickman's paper, for one game, with bisection where the paper has a faster method.
// It shares nothing with the product.
const SCALE = 173.7178;

export const NEWCOMER = { rating: 1500, deviation: 350, volatility: 0.06 };

export function afterOneGame(own, opponent, score) {
  const mu = (own.rating - 1500) / SCALE;
  const phi = own.deviation / SCALE;
  const g = 1 / Math.sqrt(1 + (3 * (opponent.deviation / SCALE) ** 2) / Math.PI ** 2);
  const expected = 1 / (1 + Math.exp(-g * (mu - (opponent.rating - 1500) / SCALE)));
  const v = 1 / (g * g * expected * (1 - expected));
  const delta = v * g * (score - expected);
  const a = Math.log(own.volatility ** 2);
  const f = (x) =>
    (Math.exp(x) * (delta ** 2 - phi ** 2 - v - Math.exp(x))) / (2 * (phi ** 2 + v + Math.exp(x)) ** 2) -
    (x - a) / 0.25;
  let low = a - 2;
  let high = a + 2;
  while (high - low > 1e-10) {
    if (f((low + high) / 2) > 0) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  const volatility = Math.exp(low / 2);
  const next = 1 / Math.sqrt(1 / (phi ** 2 + volatility ** 2) + 1 / v);
  return {
    rating: 1500 + SCALE * (mu + next ** 2 * g * (score - expected)),
    deviation: Math.min(SCALE * next, 350),
    volatility: Math.min(volatility, 0.1),
  };
}

/** What a league's results and voids make of each `member`, and each rated result's `[before, after]` for its two users. */
export function standingsFrom(results) {
  const members = new Map();
  const changes = new Map();
  const columnOf = (winner, player) => (winner ? (winner === player ? 'won' : 'lost') : 'drawn');
  for (const { number, winner, users, unrated } of results) {
    const before = users.map(
      ({ member }) => members.get(member) ?? { ...NEWCOMER, won: 0, drawn: 0, lost: 0, streak: 0 },
    );
    const rate = ({ member, player }, at) => {
      const own = before[at];
      const column = columnOf(winner, player);
      const next = afterOneGame(own, before[1 - at], { won: 1, drawn: 0.5, lost: 0 }[column]);
      const pair = [Math.round(own.rating), Math.round(next.rating)];
      const streak = column === 'won' ? own.streak + 1 : 0;
      members.set(member, { ...own, ...next, [column]: own[column] + 1, streak, change: pair[1] - pair[0] });
      return pair;
    };
    if (!unrated) changes.set(number, users.map(rate));

    for (const voided of results.filter((each) => each.voidedAfter === number && !each.unrated)) {
      for (const { member, player, before, after } of voided.users) {
        const own = { ...members.get(member) };
        own[columnOf(voided.winner, player)]--;
        members.set(member, { ...own, rating: own.rating - (after - before), streak: Math.min(own.streak, own.won) });
      }
    }
  }
  for (const [member, { won, drawn, lost }] of members) if (won + drawn + lost === 0) members.delete(member);
  return { members, changes };
}

/** A member of `standingsFrom`, as the API gives it, without the rank and the user. */
export function asAnswered({ rating, deviation, volatility, ...counts }) {
  return { ...counts, rating: Math.round(rating), deviation: Math.round(deviation), provisional: deviation > 110 };
}
