import * as v from 'valibot';
import { REASONS } from '../rules/board.ts';
import { ENDINGS, STATUSES } from '../rules/game.ts';
import { VERDICTS } from '../rules/judge.ts';
import { LEVELS, OPPONENTS } from '../rules/options.ts';

export function described<Schema extends v.GenericSchema>(schema: Schema, text: string) {
  return v.pipe(schema, v.description(text));
}

const Whole = v.pipe(v.number(), v.integer());
/** A restore makes these jump, so a generated client must not keep them in 32 bits. */
const Serial = v.pipe(Whole, v.metadata({ format: 'int64' }));
const Time = v.pipe(v.string(), v.isoTimestamp());

const nextPage = <Place extends v.GenericSchema>(place: Place) =>
  described(v.nullable(place), 'The `after` of the next page; null on the last.');

export const Player = v.picklist([1, 2], '1 or 2');
export const PlayerOrNobody = v.picklist([0, 1, 2]);
export const Status = v.picklist(STATUSES);
export const Bot = v.object({ player: Player, level: v.picklist(LEVELS) });

export const Move = v.object({ number: Whole, row: Whole, col: Whole, player: Player });
export type Move = v.InferOutput<typeof Move>;

export const Cell = v.object({ row: Whole, col: Whole });

export const Line = described(
  v.object({ from: Cell, to: Cell }),
  'The ends of the whole winning run. `from` has the lower row, or the lower column within a row.',
);

export const Counters = described(
  v.object({ rows: v.array(Whole), cols: v.array(Whole), diagonal: Whole, antiDiagonal: Whole }),
  "For each line, the number of player 1's marks on it less the number of player 2's.",
);

export const User = v.object({
  player: Player,
  id: described(v.string(), "Public, and the same in all of the user's games."),
  name: v.nullable(v.string()),
});

export const Clock = v.object({ seconds: Whole, increment: Whole });

export const GameView = v.object({
  id: described(v.string(), 'Unguessable. Whoever knows it may read the game.'),
  size: Whole,
  inARow: Whole,
  exact: v.boolean(),
  opening: described(Whole, 'The number of moves that the game began with.'),
  opponent: v.picklist(OPPONENTS),
  bot: v.nullable(Bot),
  label: v.nullable(v.string()),
  league: described(v.nullable(v.string()), 'The first of `leagues`.'),
  leagues: described(v.array(v.string()), 'The ids of the leagues in which the game counts.'),
  users: described(v.array(User), 'By seat, for each seat that has a user.'),
  erased: described(v.boolean(), 'Whether one of its users has been erased.'),
  status: described(Status, '`draw` is any end with no winner, also that of a cancelled game.'),
  awaited: described(PlayerOrNobody, 'The seat that the game waits for, or 0.'),
  drawOffer: described(PlayerOrNobody, 'The seat that has agreed to a draw in this position, or 0.'),
  winner: PlayerOrNobody,
  endedBy: v.nullable(v.picklist(ENDINGS)),
  line: v.nullable(Line),
  turn: described(PlayerOrNobody, 'The seat to move; 0 unless the status is `pending`.'),
  moveCount: Whole,
  version: described(Serial, 'Rises with every change. It may jump, and need 53 bits.'),
  lastMove: v.nullable(Move),
  board: described(v.nullable(v.array(v.string())), 'One string a row, of `X`, `O` and `.`; null on a large board.'),
  counters: v.nullable(Counters),
  turnSeconds: v.nullable(Whole),
  clock: v.nullable(Clock),
  remainingMs: described(v.nullable(v.array(Whole)), 'With a clock: the time of seats 1 and 2, as of `turnStartedAt`.'),
  turnStartedAt: described(v.nullable(Time), 'Null unless a clock is running.'),
  deadline: described(
    v.nullable(Time),
    'From this instant on, the seat to move has lost, or a waiting game is cancelled.',
  ),
  rematch: described(v.nullable(v.string()), "The id of this game's rematch."),
  createdAt: Time,
  expiresAt: described(v.nullable(Time), 'From this instant on, the game is 404.'),
});
export type GameView = v.InferOutput<typeof GameView>;

export const Seat = v.object({ player: Player, token: described(v.string(), 'The secret that acts for this seat.') });
export type Seat = v.InferOutput<typeof Seat>;

export const GameWithSeats = v.object({
  game: GameView,
  seats: v.array(Seat),
  invite: described(v.optional(v.string()), 'The secret with which the other player joins.'),
});
export type GameWithSeats = v.InferOutput<typeof GameWithSeats>;

const NEWEST_FIRST = 'The newest first. A page can be short, or empty, while `next` is set.';

export const GameList = v.object({
  user: v.object({ id: v.string() }),
  games: described(v.array(GameWithSeats), NEWEST_FIRST),
  next: nextPage(v.string()),
});
export type GameList = v.InferOutput<typeof GameList>;

export const UserGame = v.object({ game: GameView });

export const UserGameList = v.object({ ...GameList.entries, games: described(v.array(UserGame), NEWEST_FIRST) });
export type UserGameList = v.InferOutput<typeof UserGameList>;

export const LeagueGameList = v.object({
  games: described(v.array(GameView), NEWEST_FIRST),
  next: nextPage(v.string()),
});
export type LeagueGameList = v.InferOutput<typeof LeagueGameList>;

export const MoveResult = v.object({ ...Move.entries, winner: PlayerOrNobody, status: Status });
export type MoveResult = v.InferOutput<typeof MoveResult>;

export const Receipt = v.object({
  ...MoveResult.entries,
  reply: described(v.nullish(MoveResult), "Only against a bot: its move, or null if the caller's ended the game."),
});
export type Receipt = v.InferOutput<typeof Receipt>;

export const History = v.object({
  moves: v.array(Move),
  next: nextPage(Whole),
});
export type History = v.InferOutput<typeof History>;

/** Why a result changed no rating. The first that applies is given. */
export const UNRATED = ['cancelled', 'not_two_users', 'too_short', 'banned', 'outage'] as const;

export const ResultUser = v.object({
  player: Player,
  member: described(v.string(), 'Names the user in this league, also after they have been erased.'),
  id: described(v.nullable(v.string()), 'Null once the user has been erased.'),
  name: v.nullable(v.string()),
  before: described(v.nullable(Whole), 'The rating before the game; null if it was not rated.'),
  after: v.nullable(Whole),
});

export const Result = v.object({
  number: described(Serial, 'Rises by one with each ended game. Only restores and expiry leave gaps.'),
  game: described(v.string(), "The game's id."),
  winner: PlayerOrNobody,
  endedBy: v.picklist(ENDINGS),
  moveCount: Whole,
  endedAt: Time,
  unrated: v.nullable(v.picklist(UNRATED)),
  voidedAfter: described(v.nullable(Serial), "If it has been voided: the number of the league's newest result then."),
  users: described(v.array(ResultUser), 'By seat, for each seat that had a user.'),
});
export type Result = v.InferOutput<typeof Result>;

export const ResultList = v.object({
  league: v.object({ id: v.string() }),
  results: v.array(Result),
  next: nextPage(Serial),
});
export type ResultList = v.InferOutput<typeof ResultList>;

export const ResultPage = v.object({ results: described(v.array(Result), NEWEST_FIRST), next: nextPage(Serial) });
export type ResultPage = v.InferOutput<typeof ResultPage>;

export const League = v.object({
  id: v.string(),
  name: v.nullable(v.string()),
  closed: described(v.boolean(), 'Whether it seats only its members.'),
  owner: described(v.nullable(v.string()), "A user's id."),
  voided: described(Whole, 'How many of its results have been voided.'),
});
export type League = v.InferOutput<typeof League>;

const NameInLeague = described(v.nullable(v.string()), "The one that the owner gave, or else the user's latest.");

export const Member = v.object({ id: v.string(), name: NameInLeague, banned: v.boolean() });
export type Member = v.InferOutput<typeof Member>;

export const MemberList = v.object({
  members: described(v.array(Member), 'In no set order.'),
  next: nextPage(v.string()),
});
export type MemberList = v.InferOutput<typeof MemberList>;

export const Standing = v.object({
  rank: described(v.nullable(Whole), 'Equal ratings share one. Only in `me` can it be null, beyond 1,000.'),
  id: v.string(),
  name: NameInLeague,
  rating: Whole,
  deviation: Whole,
  provisional: described(v.boolean(), 'Whether the deviation is over 110.'),
  change: described(Whole, 'What the last rated game did to the rating.'),
  won: Whole,
  drawn: Whole,
  lost: Whole,
  streak: described(Whole, 'Wins in a row, up to now.'),
});
export type Standing = v.InferOutput<typeof Standing>;

export const StandingList = v.object({
  standings: described(v.array(Standing), 'The highest rating first.'),
  me: described(v.nullable(Standing), "That of the `User-Key`'s user, if they have a rated game."),
  next: nextPage(v.string()),
});
export type StandingList = v.InferOutput<typeof StandingList>;

export const Erasure = v.object({ done: described(v.boolean(), 'If false, send the request again.') });
export type Erasure = v.InferOutput<typeof Erasure>;

export const Judgement = v.object({
  verdict: v.picklist(VERDICTS),
  winners: described(v.array(PlayerOrNobody), 'For each move, who won with it, or 0.'),
  line: v.nullish(Line),
  counters: v.optional(Counters),
});

export const Hint = v.object({
  ...Cell.entries,
  outlook: described(
    v.nullable(v.picklist(['win', 'draw', 'loss'])),
    'How the game ends for the side to move if both play their best; null where that is not proved.',
  ),
});

export const Live = v.object({ url: described(v.string(), 'The WebSocket on which games can be watched.') });

export const Problem = v.object({
  title: v.string(),
  status: Whole,
  code: described(v.string(), 'Stable. Treat an unknown one by its status.'),
  detail: described(v.string(), 'The field or cause, and what to do.'),
  game: described(v.optional(GameView), 'With a 409: the game as it is now.'),
  gameId: described(v.optional(v.string()), 'On the WebSocket: the game that the message named.'),
  move: described(v.optional(Whole), 'With `illegal_move`: the number of the first illegal move.'),
  reason: described(v.optional(v.picklist(REASONS)), 'With `illegal_move`: why.'),
});
export type Problem = v.InferOutput<typeof Problem>;

/** On an EventBridge bus. */
export const EVENT_SOURCE = 'serverless-tictactoe';

export const EVENT_TYPES = [
  'game.waiting',
  'game.turn',
  'game.draw_offered',
  'game.ended',
  'game.rematched',
  'game.erased',
] as const;

/** One committed version of a game. Events come at least once, and in any order. */
export const GameEvent = v.object({
  id: described(v.string(), 'The same in every copy of the event.'),
  type: v.picklist(EVENT_TYPES),
  game: GameView,
});
export type GameEvent = v.InferOutput<typeof GameEvent>;

/** What a watcher is sent. */
export type PushMessage =
  { readonly type: 'game'; readonly game: GameView } | { readonly type: 'problem'; readonly problem: Problem };

/** The form in which API Gateway itself refuses a request. */
export const GatewayError = v.object({ message: v.string() });
