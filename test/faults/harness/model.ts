// The API as one caller at a time would meet it, written from the contract. A world is a Map from id to game.
import { isDeepStrictEqual } from 'node:util';
import {
  botOf,
  credited,
  ended,
  extended,
  handOver,
  isDue,
  isLive,
  isMarked,
  lapsed,
  movesOf,
  newGame,
  paid,
  receiptOf,
  seated,
  seating,
  seatOf,
  seatsOfUser,
  sha256,
  turnOf,
  unseated,
  viewOf,
  withDefaults,
  withMark,
} from './model-game.ts';

const liveFrom = (world, origin, now) =>
  [...world.values()].find((game) => game.origin === origin && isLive(game, now));
const answer = (body) => ({ answer: { body } });
const refusal = (code, game) => ({ answer: { code, ...(game && { game: viewOf(game) }) } });
const started = (game, now, chosen) => handOver({ ...game, awaited: 0 }, now, chosen);

const BY_ANYONE = {
  read: (game) => answer(viewOf(game)),
  list: (game, { after }) => answer({ moves: movesOf(game).slice(after), next: null }),

  join(game, request, now) {
    const seat = 3 - game.options.player;
    const guest = game.callers[seat];
    if (game.invite !== sha256(request.invite)) return refusal('unauthorized');
    if (game.endedBy === 'cancelled') return refusal('game_over', game);
    if (!guest) return { change: (chosen) => started(seating(game, [seat], request, chosen), now, chosen) };
    if (guest.key !== request.key) return refusal('game_full', game);
    return guest.user === request.user ? answer(seated(game, [seat])) : refusal('key_reused');
  },
};

const BY_A_SEAT = {
  move(game, seat, { number, row, col }, now, { times }) {
    const played = movesOf(game)[number - 1];
    if (Math.max(row, col) >= game.options.size) return refusal('off_board');
    if (played?.player === seat && played.row === row && played.col === col) return answer(receiptOf(game, number));
    if (played) return refusal('move_conflict', game);
    if (game.awaited) return refusal('not_started', game);
    if (game.endedBy) return refusal('game_over', game);
    if (number > game.log.length + 1) return refusal('out_of_sequence', game);
    if (seat !== turnOf(game)) return refusal('not_your_turn', game);
    if (isMarked(game, row, col)) return refusal('cell_taken', game);
    const later = !withMark(game, [row, col]).endedBy && extended(game, now);
    if (later) return { aside: () => later };
    const bonus = (game.options.clock?.increment ?? 0) * 1000;
    const marked = withMark(paid(game, now, bonus), [row, col]);
    // The bot may answer later than the move was judged. The next turn starts then.
    const starts = [now, ...(botOf(game) ? times.filter((time) => time > now) : [])];
    const change = (chosen) => {
      const games = starts.map((start) => handOver(marked, start, chosen));
      return games.find((each) => each?.deadline === chosen.deadline) ?? games[0];
    };
    return { change };
  },

  resign(game, seat, _, now) {
    if (game.awaited) return refusal('not_started', game);
    if (!game.endedBy) return { change: () => ended(game, 3 - seat, 'resignation', now) };
    return game.endedBy === 'resignation' && game.winner !== seat ? answer(viewOf(game)) : refusal('game_over', game);
  },

  cancel(game, _seat, _, now) {
    if (game.awaited) return { change: () => ended(game, 0, 'cancelled', now) };
    return game.endedBy === 'cancelled' ? answer(viewOf(game)) : refusal('game_started', game);
  },

  accept: (game, seat, _, now) =>
    game.awaited === seat ? { change: (chosen) => started(game, now, chosen) } : answer(viewOf(game)),

  // Between two people.
  draw(game, seat, { number }, now) {
    if (number < game.log.length) return refusal('move_conflict', game);
    if (game.endedBy === 'agreement' && number === game.log.length) return answer(viewOf(game));
    if (!turnOf(game)) return refusal(game.awaited ? 'not_started' : 'game_over', game);
    if (number > game.log.length) return refusal('out_of_sequence', game);
    if (game.drawOffer === seat) return answer(viewOf(game));
    return { change: () => (game.drawOffer ? ended(game, 0, 'agreement', now) : { ...game, drawOffer: seat }) };
  },

  rematch(game) {
    if (game.endedBy === 'cancelled') return refusal('game_over', game);
    return game.endedBy ? {} : refusal('game_not_over', game);
  },
};

function onGame(game, visit, now) {
  const { request } = visit;
  if (request.op in BY_ANYONE) return BY_ANYONE[request.op](game, request, now);
  const seat = seatOf(game, request.token);
  return seat ? BY_A_SEAT[request.op](game, seat, request, now, visit) : refusal('unauthorized');
}

function createIn(world, { request, times, changedAt }, now) {
  const options = withDefaults(request.options);
  const log = request.options.moves ?? [];
  const invites = options.opponent === 'invite';
  const players = options.opponent === 'local' ? [1, 2] : [options.player];
  const game = liveFrom(world, request.key, now);
  // The game that it made has expired while it was held up.
  if (!game && changedAt !== undefined) return refusal('game_not_found');
  if (!game) {
    const fields = (chosen) => ({
      origin: request.key,
      options,
      log,
      awaited: invites ? 3 - options.player : 0,
      invite: invites ? chosen.invite : null,
    });
    return {
      change: (chosen) => newGame(seating(unseated(fields(chosen)), players, request, chosen), times, now, chosen),
    };
  }
  if (isDue(game, now)) return {};
  const made = [game.options, game.log.slice(0, log.length), game.callers[game.options.player].user];
  if (!isDeepStrictEqual(made, [options, log, request.user])) return refusal('key_reused');
  return answer({ ...seated(game, players), ...(invites && { invite: game.invite }) });
}

/** A key has one seat at most, and a new game is made only if nobody waits. Each test has one pool. */
function seekIn(world, { request, times }, now) {
  const pool = [...world.values()].filter((game) => game.origin === 'pool' && isLive(game, now));
  const seatsIn = (game) => [1, 2].filter((seat) => game.callers[seat]?.key === request.key);
  const own = pool.find((game) => seatsIn(game).length > 0);
  if (own) return isDue(own, now) ? {} : answer(seated(own, seatsIn(own)));
  const waiting = pool.find((game) => game.awaited);
  if (!waiting) {
    const fields = unseated({ origin: 'pool', options: withDefaults(request.options), awaited: 2 });
    return {
      change: (chosen) =>
        world.has(chosen.id) ? undefined : newGame(seating(fields, [1], request, chosen), times, now, chosen),
    };
  }
  if (isDue(waiting, now)) return {};
  if (seatsOfUser(waiting, request.user).length > 0) return refusal('already_waiting', waiting);
  return { change: (chosen) => started(seating(waiting, [2], request, chosen), now, chosen) };
}

/** What follows once a seat has found `old` finished: the new game, the seat taken in it, and its name in the old one. */
function rematchOf(old, { request, times }, world, now) {
  const seat = 3 - seatOf(old, request.token);
  const origin = `rematch of ${old.id} ${old.nonce}`;
  const game = liveFrom(world, origin, now);
  const current = world.get(old.id);
  // Where clocks disagree, a rematch can expire before the game that names it.
  if (!game && old.rematch) return current?.rematch ? [refusal('game_not_found')] : [];
  if (!game) {
    const options = { ...old.options, player: 3 - old.options.player };
    const awaited = ['invite', 'anyone'].includes(options.opponent) ? 3 - seat : 0;
    const [seats, users, callers] = [old.seats, old.users, old.callers].map((by) => ({ 1: by[2], 2: by[1] }));
    const fields = unseated({
      origin,
      options,
      seats,
      users,
      callers,
      awaited,
      log: old.log.slice(0, options.opening),
    });
    return [{ change: (chosen) => newGame(fields, times, now, chosen) }];
  }
  if (game.awaited === seat && !isDue(game, now)) return [{ aside: (chosen) => started(game, now, chosen) }];
  return [
    current?.nonce === old.nonce && !current.rematch ? { aside: () => ({ ...current, rematch: game.id }) } : {},
    isDue(game, now) ? {} : answer(seated(game, [seat])),
  ];
}

/**
 * All that a request may do in `world` at time `now`. Each is an `answer`, the `change` that the request asks for, or an
 * `aside`: a change made on the way. A rematch has several steps, so it also looks at the worlds that it has seen.
 */
export function optionsFor(visit, world, now) {
  const { request, outages } = visit;
  const game = world.get(request.id);
  if (!outages) return optionsInService(visit, world, now);
  // A race with an outage has one game. The request may act on the outage as it was at any moment since it began.
  return outages.flatMap(({ from, to }) => {
    const later = credited(game, from, to ?? now);
    if (!later) return optionsInService(visit, world, now);
    // Without a clock, a move that is in time anyway has no use for a later deadline.
    const isInTime = request.op === 'move' && !game.options.clock && !isDue(game, now);
    const inTime = isInTime ? optionsInService(visit, world, now).filter(({ change }) => change) : [];
    if (to) return [{ aside: () => later }, ...inTime];
    // While it lasts, the game's time stands still.
    const changes = optionsInService(visit, new Map([[game.id, later]]), now).filter(({ answer }) => !answer);
    return [...changes, ...optionsInService(visit, world, from).filter(({ answer }) => answer)];
  });
}

function optionsInService(visit, world, now) {
  const { request } = visit;
  const game = world.get(request.id);
  const options = [...world.values()]
    .filter((each) => isLive(each, now) && isDue(each, now))
    .map((each) => ({ aside: () => lapsed(each) }));

  if (request.op === 'mine') return options;
  if (request.op === 'create')
    options.push((request.options.opponent === 'anyone' ? seekIn : createIn)(world, visit, now));
  else if (!isLive(game, now)) options.push(refusal('game_not_found'));
  else if (!isDue(game, now)) options.push(onGame(game, visit, now));

  if (request.op !== 'rematch') return options;
  const finished = visit.worlds
    .map((past) => past.get(request.id))
    .filter(
      (old) => isLive(old, visit.times[0]) && old.endedBy && old.endedBy !== 'cancelled' && seatOf(old, request.token),
    );
  return [...options, ...finished.flatMap((old) => rematchOf(old, visit, world, now))];
}

/** A list is no snapshot. It must have each game that belonged in it all along, and each entry must once have been true. */
export function wrongInList({ request: { user, status }, worlds, times }, entries, fits) {
  const belongs = (game, now) =>
    isLive(game, now) &&
    !isDue(game, now) &&
    seatsOfUser(game, user).length > 0 &&
    !game.endedBy === (status === 'open');
  const entryFor = (game) => ({
    ...seated(game, seatsOfUser(game, user)),
    ...(game.awaited && game.invite && { invite: game.invite }),
  });
  const ids = entries.map(({ game }) => game.id);
  if (new Set(ids).size < ids.length) return 'a game twice';
  for (const entry of entries) {
    const states = worlds
      .map((world) => world.get(entry.game.id))
      .filter((game) => times.some((now) => belongs(game, now)));
    if (!states.some((game) => fits(entryFor(game), entry))) return 'an entry that was never true';
  }
  const isConstant = ({ id, nonce }) =>
    worlds.every((world) => world.get(id)?.nonce === nonce && times.every((now) => belongs(world.get(id), now)));
  return [...worlds[0].values()].some((game) => isConstant(game) && !ids.includes(game.id))
    ? 'a game left out'
    : undefined;
}
