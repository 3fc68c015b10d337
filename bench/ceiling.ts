// The worst month that callers can cause, from the limits in the default templates. docs/how-it-works/costs.md explains it.
import { routeKeys, routes, UNKNOWN_PATH } from '../core/contract/routes.ts';
import { ACCESS_LINE, PRICES, priceOfSending, SOCKET } from '../lambdas/budget/prices.ts';
import { synth } from '../test/infra/synth.ts';
import { figure, sum } from './figures.ts';

const ALARM_SECONDS = 600;

/** API Gateway's quota on a new account. Whatever is over the limits still costs its line in the log. */
const ACCOUNT_RATE = 10_000;

const KB = 1024;
const GAME_BYTES = 3.5 * KB;

/**
 * The most that one request can use: seconds of `waiting` and of a whole core's `work`, `read` and `write` units, and bytes
 * `received` and `sent`. Counting a game's result is put on the request that makes the game.
 */
const SMALL = { waiting: 0.2, work: 0.005, read: 0, write: 0, received: 0, sent: KB };
const ON_A_GAME = { read: 3, sent: GAME_BYTES };
const ENDING = { ...ON_A_GAME, write: 8 };
const BOT = 0.25;
/** Its partition may be throttling, so that it waits for all of its five seconds. */
const LISTING = { waiting: 5, work: 0.1, read: 300 };
const CREATING = { ...LISTING, work: BOT, write: 40, sent: GAME_BYTES };
/** A closed league looks at the newcomer's games before it refuses. */
const SEATING = { ...ENDING, read: 70 };
/** It looks at the league's games under way first. */
const CHANGING = { ...LISTING, read: 120, write: 20 };
/** By default there is no operator, so it reads nothing. */
const REFUSED = {};
const FILE = { sent: 200 * KB, work: 0.02 };

export const WORST_REQUESTS = {
  judge: { work: 1, received: 4096 * KB, sent: 300 * KB },
  hint: { work: BOT },
  createGame: CREATING,
  rematch: CREATING,
  playMove: { ...ENDING, work: BOT, read: 10 },
  getGame: ON_A_GAME,
  listMoves: { read: 4, sent: 50 * KB },
  getPicture: { work: 0.2, read: 20, sent: 50 * KB },
  getRecord: { read: 6, sent: 20 * KB },
  joinGame: SEATING,
  resign: ENDING,
  accept: SEATING,
  cancel: ENDING,
  agreeDraw: ENDING,
  listGames: { ...LISTING, sent: 100 * GAME_BYTES },
  eraseUser: { ...LISTING, write: 40 },
  listResults: { ...LISTING, sent: 70 * KB },
  listStandings: { ...LISTING, sent: 30 * KB },
  getLeague: { waiting: LISTING.waiting, read: 2 },
  updateLeague: CHANGING,
  updateMember: CHANGING,
  voidResult: CHANGING,
  listMembers: { ...LISTING, read: 70, sent: 20 * KB },
  listHistory: { ...LISTING, sent: 70 * KB },
  listLeagueGames: { ...LISTING, read: 150, sent: 100 * GAME_BYTES },
  listUserGames: REFUSED,
  eraseAnyUser: REFUSED,
  getLive: {},
  getPush: {},
  getOpenApi: FILE,
  getPage: FILE,
  getBeside: FILE,
};

/** Lambda gives a whole core for 1,769 MB. */
function priceOfCall(worst, memoryMb) {
  const { waiting, work, read, write, sent } = { ...SMALL, ...worst };
  const gigabyteSeconds = (waiting * memoryMb + work * Math.max(memoryMb, 1769)) / 1024;
  const units = read * PRICES.readUnit + write * PRICES.writeUnit;
  return PRICES.call + gigabyteSeconds * PRICES.gigabyteSecond + units + 700 * PRICES.byteLogged + priceOfSending(sent);
}

function worstOf(key) {
  if (key.endsWith(UNKNOWN_PATH)) return {};
  const name = Object.keys(routes).find((each) => routeKeys(routes[each]).includes(key));
  if (!WORST_REQUESTS[name]) throw new Error(`The route ${key} has no price.`);
  return key.startsWith('HEAD') ? { ...WORST_REQUESTS[name], sent: 0 } : WORST_REQUESTS[name];
}

/** Dollars for each kind of cost, from the start of a flood until the pause, and for a `month` with such a flood each day. */
export function worstMonth(stacks) {
  const all = (type) => stacks.flatMap((stack) => stack.all(type));
  const [http, sockets] = all('ApiGatewayV2::Stage');
  const limitOf = (key, { RouteSettings, DefaultRouteSettings } = http) => RouteSettings[key] ?? DefaultRouteSettings;
  const admitted = (...route) =>
    limitOf(...route).ThrottlingRateLimit * ALARM_SECONDS + limitOf(...route).ThrottlingBurstLimit;
  const functions = all('Lambda::Function');
  const memoryMb = Math.max(...functions.map(({ MemorySize }) => MemorySize));
  const maxWatchers = Math.max(...functions.map(({ Environment }) => Environment.Variables.MAX_WATCHERS ?? 0));
  const keys = all('ApiGatewayV2::Route').flatMap(({ RouteKey }) => (RouteKey.startsWith('$') ? [] : RouteKey));

  const priceOfRoute = (key) =>
    (1 + Math.floor((worstOf(key).received ?? 0) / (512 * KB))) * PRICES.httpRequest +
    priceOfCall(worstOf(key), memoryMb);
  const changing = keys.filter((key) => /^(PUT|POST) \/v1\/games/.test(key));
  // A game can change without end by moves and offers of a draw. Each `watch` brings a watcher at most five other changes.
  const posts =
    sum(changing.filter((key) => key.startsWith('PUT')).map((key) => admitted(key))) * maxWatchers +
    5 * admitted('$default', sockets);
  const ofPost = PRICES.socketMessage + priceOfSending(GAME_BYTES) + 0.001 * (1769 / 1024) * PRICES.gigabyteSecond;
  const ofSocketCall = PRICES.socketMessage + priceOfCall({ read: 4, write: 4 }, memoryMb);

  const flood = {
    // Preflights and paths with no route are each taken to have the stage's limit.
    requests: sum(keys.map((key) => admitted(key) * priceOfRoute(key))) + 2 * admitted('') * PRICES.httpRequest,
    'the access log': ACCOUNT_RATE * ALARM_SECONDS * ACCESS_LINE,
    sockets:
      admitted('$connect', sockets) * (SOCKET + 2 * ofSocketCall) +
      admitted('$default', sockets) * (ofSocketCall + ofPost),
    pushes: posts * ofPost + sum(changing.map((key) => admitted(key))) * priceOfCall({ read: 1, sent: 0 }, memoryMb),
  };
  const [{ Threshold: budget }] = all('CloudWatch::Alarm').filter(({ id }) => id.includes('OverBudget'));
  const alarmMetrics = sum(
    all('CloudWatch::Alarm').map(({ Metrics }) => Metrics?.filter(({ MetricStat }) => MetricStat).length ?? 1),
  );
  // The dashboard, the alarms and five metrics of our own, with no free tier.
  const fixed = 3 + alarmMetrics * 0.1 + 5 * 0.3;
  return { flood, alarmMetrics, budget, month: 31 * (budget + sum(Object.values(flood))) + fixed };
}

/** Two users move every five seconds, and each watches on a socket of their own. Every call takes 20 ms at 512 MB. */
function priceOfGame(moves) {
  const call = (used) => priceOfCall({ waiting: 0.02, work: 0, ...used }, 512);
  const request = (used) => PRICES.httpRequest + ACCESS_LINE + call(used);
  const post = PRICES.socketMessage + priceOfSending(KB);
  const reads = 2 + (7.5 * 5 * moves) / 60;
  const watcher = SOCKET + 3 * (PRICES.socketMessage + call({ read: 1, write: 1 })) + reads * request({ read: 1 });
  const change = request({ read: 1, write: 1 }) + call({ read: 1 }) + 2 * post;
  // The create, the join and the ending write the users' lists too.
  return (moves + 2) * change + 6 * PRICES.writeUnit + 2 * watcher;
}

export async function* ceiling() {
  const { flood, alarmMetrics, budget, month } = worstMonth(synth());
  for (const [name, dollars] of Object.entries(flood))
    yield figure(`ten minutes of a flood: ${name}`, `$${dollars.toFixed(2)}`);
  yield figure('the worst month', `$${month.toFixed(0)}`, 'under $400', month < 400);
  yield figure('alarm metrics', alarmMetrics);
  for (const moves of [9, 40])
    yield figure(`games of ${moves} moves that the budget buys in a day`, Math.round(budget / priceOfGame(moves)));
}
