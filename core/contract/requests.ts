import * as v from 'valibot';
import { DEFAULT_SIZE, MAX_LARGE_RUN, MAX_WHOLE_SIZE } from '../rules/board.ts';
import { describeRange, LEVELS, MAX_BOT_SIZE, OPPONENTS, RANGES, type Range } from '../rules/options.ts';
import { described, Player } from './answers.ts';
import {
  idForm,
  MAX_HISTORY_MOVES,
  MAX_JUDGE_MOVES,
  MAX_LABEL,
  MAX_LEAGUE_NAME,
  MAX_LISTED,
  MAX_NAME,
  MAX_PICTURE_MOVES,
  MAX_POOL,
  PUBLIC_ID,
} from './limits.ts';

// Each message completes the sentence "FIELD must be …".

function whole({ min, max }: Range) {
  const message = describeRange({ min, max });
  return v.pipe(v.number(message), v.integer(message), v.minValue(min, message), v.maxValue(max, message));
}

function wholeFrom(min: number) {
  const message = `a whole number, ${min} or more`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(min, message));
}

function oneOf<const Names extends readonly string[]>(names: Names) {
  return v.picklist(names, `one of ${names.map((name) => `"${name}"`).join(', ')}`);
}

/** Counted in code points, as JSON Schema counts. Half of a surrogate pair could not be stored as UTF-8. */
function text(minLength: number, maxLength: number) {
  const message = `text of ${minLength} to ${maxLength} characters`;
  const fits = new RegExp(`^\\P{Cs}{${minLength},${maxLength}}$`, 'u');
  return v.pipe(
    v.string(message),
    v.check((value) => fits.test(value), message),
    v.metadata({ minLength, maxLength }),
  );
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is refused
const PLAIN = /^[^\u0000-\u001f\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]*$/;

const line = (minLength: number, maxLength: number) =>
  v.pipe(text(minLength, maxLength), v.regex(PLAIN, 'one line, with no control or direction-changing characters'));

const idOf = (whose: 'user' | 'league') => v.pipe(v.string(idForm(whose)), v.regex(PUBLIC_ID, idForm(whose)));

const name = described(
  v.nullish(line(1, MAX_NAME)),
  "The user's name in this game. It needs a `User-Key`, and whoever has the game's id can read it.",
);

const waitSeconds = described(
  v.nullish(whole(RANGES.waitSeconds)),
  'The game is cancelled if it is still waiting after this long.',
);

export const ClockRequest = v.strictObject(
  { seconds: whole(RANGES.seconds), increment: v.nullish(whole(RANGES.increment), 0) },
  'an object such as { "seconds": 300, "increment": 2 }',
);

const Coordinate = wholeFrom(0);

const flag = (text: string) => described(v.nullish(v.boolean('true or false')), text);

const board = {
  size: v.nullish(whole(RANGES.size), DEFAULT_SIZE),
  inARow: described(
    v.nullish(whole(RANGES.size)),
    `Marks in a line that win: \`size\` (the default), or from 3 to \`size\`, but over size ${MAX_WHOLE_SIZE} only to ${MAX_LARGE_RUN}.`,
  ),
  exact: flag("If true, a run longer than `inARow` doesn't win."),
};

export const MovePair = v.strictTuple([Coordinate, Coordinate, v.nullish(Player)], '[row, col] or [row, col, player]');

export const MoveObject = v.strictObject({
  number: described(v.nullish(wholeFrom(1)), "If given, it must be the move's place in the list."),
  row: Coordinate,
  col: Coordinate,
  player: v.nullish(Player),
});

// valibot's copy of a tuple has room to grow, and 100,000 of those would be most of a request's memory.
const CompactPair = v.pipe(
  MovePair,
  v.transform(([row, col, player]) => [row, col, player] as const),
);

/** Not a union, whose message could not say what is wrong inside the form that was meant. */
export const ListedMove = v.lazy((move) => (move instanceof Object && !Array.isArray(move) ? MoveObject : CompactPair));

const Moves = v.array(ListedMove, 'a list of [row, col] pairs');

export const JudgeRequest = v.strictObject({
  ...board,
  moves: described(
    v.pipe(Moves, v.maxLength(MAX_JUDGE_MOVES)),
    "The first is player 1's unless it says 2; then they alternate.",
  ),
  explain: flag('If true, the answer also has `line` and `counters`.'),
});

export const HintRequest = v.strictObject({
  ...board,
  size: v.nullish(whole({ ...RANGES.size, max: MAX_BOT_SIZE }), DEFAULT_SIZE),
  moves: described(Moves, "Legal moves that don't end the game."),
  seed: described(v.nullish(whole(RANGES.seed), 0), 'Chooses among moves that are equally good.'),
});

export const CreateRequest = v.strictObject({
  ...board,
  moves: described(
    v.nullish(Moves, []),
    `An opening, on boards up to ${MAX_WHOLE_SIZE}: legal moves, player 1 first, that don't end the game.`,
  ),
  opponent: described(
    v.nullish(oneOf(OPPONENTS), 'local'),
    `\`local\` gives both seats, \`invite\` one seat and an invite, \`bot\` one seat (boards up to ${MAX_BOT_SIZE}), and \`anyone\` a seat with whoever waits. That needs an \`Idempotency-Key\`.`,
  ),
  player: described(v.nullish(Player), "The caller's seat, 1 by default. Only with `invite` or `bot`."),
  level: described(v.nullish(oneOf(LEVELS)), "The bot's strength, `best` by default. Only with `bot`."),
  turnSeconds: described(v.nullish(whole(RANGES.turnSeconds)), 'Who takes longer than this over a move loses.'),
  clock: described(v.nullish(ClockRequest), "Each seat's seconds for the whole game, and what each of its moves adds."),
  waitSeconds,
  pool: described(v.nullish(text(1, MAX_POOL)), 'Only with `anyone`: callers meet only those who name the same pool.'),
  name,
  label: described(v.nullish(text(0, MAX_LABEL)), "The app's own, such as a chat's channel. Not with `anyone`."),
});
export type CreateRequest = v.InferInput<typeof CreateRequest>;

export const MoveRequest = v.strictObject({
  row: Coordinate,
  col: Coordinate,
  player: described(v.nullish(Player), "If given, it must be the token's seat."),
});

export const JoinRequest = v.strictObject({ invite: v.string("the string that the game's creator was given"), name });

export const RematchRequest = v.strictObject({ waitSeconds });

export const LeagueChange = v.strictObject({
  name: described(v.nullish(line(0, MAX_LEAGUE_NAME)), 'Whoever has the league\'s id can read it. `""` removes it.'),
  closed: flag('If true, the league seats only its members, its owner, the operator and the bot.'),
  owner: described(v.nullish(idOf('user')), "The id of a member who isn't banned."),
});
export type LeagueChange = v.InferInput<typeof LeagueChange>;

export const MemberChange = v.strictObject({
  banned: flag("If true, the user can't be seated, is not in the standings, and has no game rated."),
  name: described(v.nullish(line(0, MAX_NAME)), 'Stands for the user in this league. `""` gives the choice back.'),
});
export type MemberChange = v.InferInput<typeof MemberChange>;

export const Nothing = v.strictObject({});

export const GamePath = v.strictObject({ id: v.string() });

export const MovePath = v.strictObject({
  ...GamePath.entries,
  number: described(wholeFrom(1), "The game's `moveCount` + 1. It is what makes the move apply once."),
});

export const DrawPath = v.strictObject({
  ...GamePath.entries,
  moveCount: described(wholeFrom(0), "The game's `moveCount`. It keeps an offer from applying to a later position."),
});

const Listed = whole({ min: 1, max: MAX_LISTED });

const NEXT = 'the `next` of the page before';

const ResultNumber = v.pipe(whole({ min: 0, max: Number.MAX_SAFE_INTEGER }), v.metadata({ format: 'int64' }));

const paged = <Place extends v.GenericSchema>(place: Place) => ({
  limit: v.optional(Listed, 20),
  after: described(v.optional(place), `It is ${NEXT}.`),
});

const pagedBy = (form: RegExp) => paged(v.pipe(v.string(NEXT), v.regex(form, NEXT)));

export const GamesQuery = v.strictObject(pagedBy(/^[0-9]{15}\.[A-Za-z0-9_.-]{39}$/));

export const ListQuery = v.strictObject({
  status: described(v.optional(oneOf(['open', 'ended']), 'open'), '`open` is `waiting` or `pending`.'),
  ...GamesQuery.entries,
});

export const ResultsQuery = v.strictObject({
  after: described(v.optional(ResultNumber, 0), 'List the results after this number.'),
  limit: v.optional(Listed, MAX_LISTED),
});

export const NewestResultsQuery = v.strictObject({
  user: described(v.optional(idOf('user')), "List only this user's."),
  ...paged(ResultNumber),
});

export const StandingsQuery = v.strictObject(pagedBy(/^[0-9]{6}\.[A-Za-z0-9_-]{16}\.[0-9]{1,9}\.[0-9]{1,9}$/));

export const MembersQuery = v.strictObject(pagedBy(PUBLIC_ID));

export const UserPath = v.strictObject({ id: idOf('user') });
export const LeaguePath = v.strictObject({ id: idOf('league') });
export const MemberPath = v.strictObject({ ...LeaguePath.entries, user: idOf('user') });
export const ResultPath = v.strictObject({ ...LeaguePath.entries, number: ResultNumber });

export const PictureQuery = v.strictObject({
  axes: described(
    v.optional(v.fallback(v.string(), '')),
    "With `names`, the edges show cells as people name them, such as h8. Otherwise they show the API's numbers.",
  ),
  upToMove: described(
    v.optional(whole({ min: 0, max: MAX_PICTURE_MOVES })),
    'Show the board after this many moves, not as it is now.',
  ),
});

export const HistoryQuery = v.strictObject({
  after: described(v.optional(wholeFrom(0), 0), 'List the moves after this number.'),
  limit: v.optional(whole({ min: 1, max: MAX_HISTORY_MOVES }), MAX_HISTORY_MOVES),
});

/** What a watcher sends on the WebSocket. */
export const WatchMessage = v.strictObject({
  action: v.picklist(['watch', 'unwatch'], '"watch" or "unwatch"'),
  game: v.string("a game's id"),
});
export type WatchMessage = v.InferOutput<typeof WatchMessage>;
