// Holds every write and every answer against the model.
//
// A visit is one sending of a request: `{ request, worlds, times, outages, changedAt, faulted }`. It has every world, reading
// of its clock and state of the outage since it began, and the place in `worlds` at which its own change came about, if it did.
import { isDeepStrictEqual } from 'node:util';
import { optionsFor, wrongInList } from './model.ts';
import { isLive, sha256 } from './model-game.ts';
import { describeRequest } from './requests.ts';
import { headFor, readHead, wrongPage } from './stored.ts';

export class Violation extends Error {}

const STATUSES = { unauthorized: 401, game_not_found: 404, off_board: 422, key_reused: 422 };

const ALWAYS_200 = ['resign', 'cancel', 'accept', 'draw'];

/** A request that loses this many rounds to others may give up. */
const BUSY_CHANGES = 8;

/** `skew` is how many milliseconds the instance's clock is ahead. With a `code`, it runs the previous release. */
export function beginVisit(request, { world, now, outage }, { skew = 0, code } = {}) {
  return {
    request,
    skew,
    isOlder: code !== undefined,
    worlds: [world],
    times: [now + skew],
    outages: outage && [outage],
  };
}

export const later = (visit, now) => ({ ...visit, times: [...visit.times, now + visit.skew] });

/** The visit after the world has changed: by the change that it asked for, if `own`. */
export const seeing = (visit, world, own) => ({
  ...visit,
  worlds: [...visit.worlds, world],
  ...(own && { changedAt: visit.worlds.length }),
});

/** A head may be written only as the model's next step for the request that wrote it. Returns the next world. */
export function judgeHead(world, visit, item) {
  const chosen = readHead(item);
  const request = describeRequest(visit.request);
  for (const { change, aside } of visit.times.flatMap((now) => optionsFor(visit, world, now))) {
    const next = (change ?? aside)?.(chosen);
    const game = next && { ...next, version: next.version + 1 };
    if (!game || !isDeepStrictEqual(headFor(game), chosen)) continue;
    if (visit.settled) throw new Violation(`The ${request} changed the game after its final answer.`);
    return { world: new Map(world).set(game.id, game), own: change !== undefined };
  }
  const before = world.get(chosen.id);
  throw new Violation(
    `The ${request} wrote a head that does not follow from the one before.\n` +
      `before: ${JSON.stringify(before && headFor(before))}\nafter:  ${JSON.stringify(chosen)}`,
  );
}

export function judgePages(table, games) {
  for (const game of games) {
    const fault = wrongPage(table, game);
    if (fault) throw new Violation(fault);
  }
}

/** An answer in the model's form: secrets as their hashes, and a problem without its prose. */
function gist({ status, body }) {
  if (status >= 400) return { code: body.code, ...(body.game && { game: body.game }) };
  const seats = body.seats?.map(({ player, token }) => ({ player, token: sha256(token) }));
  return { body: { ...body, ...(seats && { seats }), ...(body.invite && { invite: sha256(body.invite) }) } };
}

/** The previous release's answers may lack the fields that came later. */
function hasAllOf(whole, part) {
  if (!(part instanceof Object) || !whole) return whole === part;
  if (Array.isArray(part) && whole.length !== part.length) return false;
  return Object.entries(part).every(([name, value]) => hasAllOf(whole[name], value));
}

/** An answer must be the model's at some moment of its request, and not from before the request's own change. */
export function judgeAnswer(visit, answer) {
  const { request, worlds, times, changedAt, faulted } = visit;
  const { status, body } = answer;
  const fail = (why) => {
    throw new Violation(`The ${describeRequest(request)} got ${status}, ${why}.\n${JSON.stringify(answer)}`);
  };
  if (status === 503 && (faulted || worlds.length > BUSY_CHANGES)) return;
  if (status >= 500) fail('for no fault of DynamoDB');
  if (status >= 400 && status !== (STATUSES[body.code] ?? 409)) fail(`which is not the status of ${body.code}`);

  const fits = visit.isOlder ? hasAllOf : isDeepStrictEqual;
  if (request.op === 'mine') {
    const entries = body.games.map((entry) => gist({ status, body: entry }).body);
    const fault = wrongInList(visit, entries, fits);
    return fault && fail(`with ${fault}`);
  }

  const changed = changedAt !== undefined;
  if (status >= 400 && changed && !faulted) fail('although it made the change');
  if (status === 201 && !changed) fail('but did not make the change');
  if (status === 200 && changed && !faulted && !ALWAYS_200.includes(request.op))
    fail('but made the change and could tell');

  const given = gist(answer);
  const gives = (world, now) => optionsFor(visit, world, now).some((each) => fits(each.answer, given));
  if (!worlds.slice(changedAt).some((world) => times.some((now) => gives(world, now)))) {
    fail(`${body.code ?? 'with a body'} that was wrong at every moment of the request`);
  }
  const old = request.op === 'rematch' && status < 400 ? worlds.at(-1).get(request.id) : undefined;
  if (
    isLive(old, times.at(-1)) &&
    old.createdAt <= times[0] &&
    Object.values(old.seats).includes(sha256(request.token))
  ) {
    if (old.rematch !== body.game.id) fail('but the old game does not name that rematch');
  }
}
