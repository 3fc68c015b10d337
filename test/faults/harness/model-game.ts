// One game as the contract describes it. It imports nothing from the product: it finds wins by scanning the board.
//
// The contract leaves some things to the service: ids, nonces, secrets, the layout and the bot's cell. The model takes
// those from `chosen`, the head that was written, and works out everything else.
import { createHash } from 'node:crypto';
import { scanCounters, scanForRuns } from '../../support/oracle.ts';
import { KEEP_SECONDS } from './instance.ts';

export const sha256 = (secret) => createHash('sha256').update(secret).digest('base64url');
export const moverOf = (number) => 2 - (number % 2);
export const isLive = (game, now) => game !== undefined && now < game.expiresAt;
export const isDue = (game, now) => game.deadline !== null && now >= game.deadline;
export const isMarked = ({ log }, row, col) => log.some((cell) => cell[0] === row && cell[1] === col);
export const seatOf = (game, token) => [1, 2].find((seat) => game.seats[seat] === sha256(token));
export const botOf = ({ options }) => (options.opponent === 'bot' ? 3 - options.player : 0);
export const turnOf = (game) => (game.awaited || game.endedBy ? 0 : moverOf(game.log.length + 1));

const statusOf = ({ awaited, endedBy, winner }) =>
  awaited ? 'waiting' : winner ? 'won' : endedBy ? 'draw' : 'pending';

function gridOf({ size }, log) {
  const grid = Array.from({ length: size }, () => new Array(size).fill(0));
  for (const [index, [row, col]] of log.entries()) grid[row][col] = moverOf(index + 1);
  return grid;
}

function resultOf(options, log) {
  const [{ player: winner = 0, ...line } = {}] = scanForRuns(gridOf(options, log), options.inARow, options.exact);
  const endedBy = winner ? 'line' : log.length === options.size ** 2 ? 'full_board' : null;
  return { winner, line: winner ? line : null, endedBy };
}

export function withMark(game, cell) {
  const log = [...game.log, cell];
  return { ...game, log, drawOffer: 0, ...resultOf(game.options, log) };
}

const allowedOf = (game) =>
  Math.min((game.options.turnSeconds ?? Infinity) * 1000, game.remainingMs?.[turnOf(game) - 1] ?? Infinity);

/** The game with ten more seconds for the bot to think in, if under two are left and this turn has not had them. */
export function extended(game, now) {
  if (!botOf(game) || game.deadline === null || game.deadline - now >= 2000) return undefined;
  if (isExtended(game)) return undefined;
  return { ...game, turnStartedAt: game.deadline - allowedOf(game), deadline: game.deadline + 10_000 };
}

const isExtended = (game) => game.turnStartedAt !== null && game.turnStartedAt !== game.deadline - allowedOf(game);

/** The seat to move pays for its turn up to `now`, and is given `bonus` milliseconds. */
export function paid(game, now, bonus = 0) {
  const used = game.turnStartedAt === null ? 0 : Math.min(Math.max(0, now - game.turnStartedAt), allowedOf(game));
  const remainingMs = game.remainingMs?.map((ms, at) => (at + 1 === turnOf(game) ? ms - used + bonus : ms)) ?? null;
  return { ...game, remainingMs, turnStartedAt: null, deadline: null, creditedUntil: null, excused: false };
}

/** The bot moves if it is its turn, and the time starts for whoever is next. */
export function handOver(game, now, chosen) {
  const reply = chosen.tail.at(-1);
  const botMoves = botOf(game) !== 0 && turnOf(game) === botOf(game);
  if (botMoves && (!reply || isMarked(game, ...reply))) return undefined;
  const next = botMoves ? withMark(game, reply) : game;
  const { turnSeconds, waitSeconds, clock } = game.options;
  const turn = turnOf(next);
  const limits = turn ? [turnSeconds && turnSeconds * 1000, clock && next.remainingMs[turn - 1]] : [];
  const set = [...limits, next.awaited && waitSeconds ? waitSeconds * 1000 : null].filter((ms) => ms !== null);
  return {
    ...next,
    deadline: set.length > 0 ? now + Math.min(...set) : null,
    turnStartedAt: clock && turn ? now : null,
  };
}

export const ended = (game, winner, endedBy, now) => ({
  ...paid(game, now),
  winner,
  endedBy,
  awaited: 0,
  drawOffer: 0,
});

export const lapsed = (game) =>
  game.awaited
    ? ended(game, 0, 'cancelled', game.deadline)
    : { ...ended(game, 3 - turnOf(game), 'timeout', game.deadline), excused: game.excused };

/** The game with the time from `from` to `to` given back, as far as its turn has lost it and not yet had it back. */
export function credited(game, from, to) {
  if (!turnOf(game) || game.deadline === null || game.deadline <= from) return undefined;
  const began = game.turnStartedAt ?? game.deadline - allowedOf(game);
  const lost = to - Math.max(from, game.creditedUntil ?? began);
  if (lost <= 0) return undefined;
  return {
    ...game,
    deadline: game.deadline + lost,
    turnStartedAt: game.turnStartedAt === null ? null : game.turnStartedAt + lost,
    creditedUntil: to,
    excused: game.excused || game.deadline <= to,
  };
}

/** `callers` has the key and the user key with which each seat was taken. */
export function seating(game, players, { key, user }, chosen) {
  const each = (name, value) => ({
    [name]: { ...game[name], ...Object.fromEntries(players.map((seat) => [seat, value(seat)])) },
  });
  return {
    ...game,
    ...each('seats', (seat) => chosen.seats[seat]),
    ...each('users', (seat) => (user ? (chosen.users[seat] ?? 'missing') : null)),
    ...each('callers', () => ({ key, user })),
  };
}

const NOBODY = { 1: null, 2: null };
const BLANK = { version: 0, log: [], winner: 0, endedBy: null, line: null, rematch: null, invite: null, drawOffer: 0 };

const NO_OUTAGE = { creditedUntil: null, excused: false };

export const unseated = (fields) => ({
  ...BLANK,
  ...NO_OUTAGE,
  seats: NOBODY,
  users: NOBODY,
  callers: NOBODY,
  ...fields,
});

/** It may be dated from any moment of its request, even from just before the game that it replaces expired. */
export function newGame(fields, times, now, chosen) {
  const createdAt = times.find((time) => time === chosen.createdAt);
  const { id, nonce, layout } = chosen;
  const { clock } = fields.options;
  const remainingMs = clock && [clock.seconds * 1000, clock.seconds * 1000];
  const game = { ...fields, id, nonce, layout, remainingMs, createdAt, expiresAt: createdAt + KEEP_SECONDS * 1000 };
  return handOver(game, botOf(game) && turnOf(game) === botOf(game) ? now : createdAt, chosen);
}

export function withDefaults({ size = 3, inARow = size, opponent = 'local', level = 'best', moves = [], ...given }) {
  const limits = opponent === 'anyone' ? { waitSeconds: 120, turnSeconds: given.clock ? null : 60 } : {};
  const defaults = { player: 1, exact: false, turnSeconds: null, waitSeconds: null, clock: null, ...limits };
  return {
    ...defaults,
    ...given,
    size,
    inARow,
    opponent,
    level: opponent === 'bot' ? level : null,
    opening: moves.length,
  };
}

export const movesOf = ({ log }) =>
  log.map(([row, col], index) => ({ number: index + 1, row, col, player: moverOf(index + 1) }));

export function viewOf(game) {
  const { id, options, log, winner, endedBy, line, version, rematch, awaited, drawOffer, remainingMs } = game;
  const { size, inARow, exact, opening, opponent, level, turnSeconds, clock } = options;
  const grid = game.layout === 'single' ? gridOf(options, log) : null;
  const time = (name) => ({ [name]: game[name] === null ? null : new Date(game[name]).toISOString() });
  return {
    ...{
      id,
      size,
      inARow,
      exact,
      opening,
      opponent,
      turnSeconds,
      clock,
      label: null,
      league: null,
      leagues: [],
      erased: false,
    },
    ...{ winner, endedBy, line, version, rematch, awaited, drawOffer, remainingMs },
    ...{ ...time('deadline'), ...time('turnStartedAt'), ...time('createdAt'), ...time('expiresAt') },
    ...(!clock && { turnStartedAt: null }),
    bot: level && { player: botOf(game), level },
    users: [1, 2].flatMap((player) => (game.users[player] ? { player, id: game.users[player], name: null } : [])),
    status: statusOf(game),
    turn: turnOf(game),
    moveCount: log.length,
    lastMove: movesOf(game).at(-1) ?? null,
    board: grid?.map((row) => row.map((mark) => '.XO'[mark]).join('')) ?? null,
    counters: grid && scanCounters(grid),
  };
}

export function receiptOf(game, number) {
  const after = (count) => {
    const result = resultOf(game.options, game.log.slice(0, count));
    return { ...movesOf(game)[count - 1], winner: result.winner, status: statusOf(result) };
  };
  if (!botOf(game)) return after(number);
  return { ...after(number), reply: game.log.length > number ? after(number + 1) : null };
}

export const seated = (game, players) => ({
  game: viewOf(game),
  seats: players.map((player) => ({ player, token: game.seats[player] })),
});

/** The seats that a user has in a game. */
export const seatsOfUser = (game, user) => [1, 2].filter((seat) => user && game.callers[seat]?.user === user);
