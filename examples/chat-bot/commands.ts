// What the bot does with a message. A message may be delivered twice, and two rules make it act once:
// a request that takes a seat has a key made from the message's id, and any other acts only on a game that has not
// changed since the message was sent.
import {
  type Client,
  type Game,
  type KnownGame,
  keyFor,
  leagueIdOf,
  leagueKeyFor,
  type Standing,
  userIdOf,
  userKeyFor,
} from 'serverless-tictactoe/client';

export interface Bot {
  readonly client: Client;
  readonly secret: string;
  readonly turnSeconds: number;
}

export interface Message {
  readonly id: string;
  /** Epoch milliseconds. */
  readonly sentAt: number;
  readonly channel: string;
  readonly from: string;
  /** Whether the chat says that they own the channel. */
  readonly isOwner: boolean;
  readonly words: readonly string[];
}

export const HELP =
  'Say: challenge NAME, accept NAME, anyone, cancel, games, move ROW COL, board, resign, stats, top, month, ban, unban, void or forget.';

async function first<Each>(count: number, all: AsyncIterable<Each>, fits = (_: Each) => true): Promise<Each[]> {
  const found: Each[] = [];
  for await (const each of all) if (fits(each) && found.push(each) === count) break;
  return found;
}

/** When the turn began, or else when the game was made. */
const changedAt = ({ turn, deadline, turnSeconds, createdAt }: Game): number =>
  turn && deadline && turnSeconds ? Date.parse(deadline) - turnSeconds * 1000 : Date.parse(createdAt);

const isMyTurn = ({ game, seats }: KnownGame): boolean => seats.some(({ player }) => player === game.turn);

const describe = (seated: KnownGame): string =>
  `${seated.game.users.map(({ name }) => name).join(' v ')}: ${isMyTurn(seated) ? 'your turn' : seated.game.status}`;

const lineOf = ({ rank, name, rating, provisional, won, drawn, lost }: Standing): string =>
  `${rank ?? '-'}. ${name} ${rating}${provisional ? '?' : ''} (won ${won}, drawn ${drawn}, lost ${lost})`;

export async function runCommand({ client, secret, turnSeconds }: Bot, message: Message): Promise<string | undefined> {
  const { channel, from: name, words } = message;
  const [command = '', other = ''] = words;
  const keyOf = (person: string): Promise<string> => userKeyFor(secret, `person ${person}`);
  const gamesOf = async (person: string): Promise<KnownGame[]> =>
    first(100, client.games({ userKey: await keyOf(person) }));
  const userKey = await keyOf(name);
  const tables = [channel, `${channel} ${new Date(message.sentAt).toISOString().slice(0, 7)}`];
  const leagueKey = await Promise.all(tables.map((table) => leagueKeyFor(secret, table)));
  const [league = '', month = ''] = await Promise.all(leagueKey.map(leagueIdOf));
  const user = await userIdOf(await keyOf(other || name));
  const key = await keyFor(secret, message.id);

  const isOlder = ({ game }: KnownGame): boolean => changedAt(game) < message.sentAt;
  const isWith = (person: string, { game }: KnownGame): boolean =>
    game.label === `${channel} ${person}` || game.users.some((user) => user.name === person);
  const everywhere = await gamesOf(name);
  const here = everywhere.filter(({ game }) => (game.league ?? league) === league);
  const underWay = here.filter((seated) => seated.game.turn && isOlder(seated));
  const isPlaying = (person: string): boolean => here.some((seated) => isWith(person, seated));

  /** With a choice of games, a second delivery would go on to the next one. So it never chooses. */
  async function inOnly(games: KnownGame[], opponent: string, act: (seated: KnownGame) => unknown): Promise<string> {
    const [seated, another] = games.filter((each) => !opponent || isWith(opponent, each));
    if (another) return `You have several games. Add your opponent's name, as in "${words.join(' ')} NAME".`;
    if (!seated) return `You have no game in which to ${command === 'board' ? 'look' : command} now.`;
    const outcome = await act(seated);
    return typeof outcome === 'string' ? outcome : '';
  }

  if (/^(ban|unban|void)$/.test(command) && !(message.isOwner && other))
    return `The channel's owner can say "${command} NAME".`;
  switch (command) {
    case 'challenge':
      if (!other) return HELP;
      if (isPlaying(other)) return `You have a game with ${other} already.`;
      await client.create(
        { opponent: 'invite', name, label: `${channel} ${other}`, turnSeconds, waitSeconds: 600 },
        { key, userKey, leagueKey },
      );
      return `${other}, say "accept ${name}" to play.`;
    case 'accept': {
      const offers = (await gamesOf(other || name)).filter(isOlder);
      const offer = offers.find(({ game, invite }) => invite && game.label === `${channel} ${name}`);
      if (!offer?.invite) return 'There is no such challenge.';
      if (underWay.some((seated) => isWith(other, seated))) return `You have a game with ${other} already.`;
      return void (await client.join(offer.id, offer.invite, { key, userKey, name }));
    }
    case 'anyone':
      return describe(await client.create({ opponent: 'anyone', name, turnSeconds }, { key, userKey, leagueKey }));
    case 'cancel':
      for (const seated of here) if (seated.game.awaited && isOlder(seated)) await seated.cancel();
      return undefined;
    case 'games':
      return here.map(describe).join('; ') || 'You have no open game.';
    case 'move': {
      const [, row, col, opponent = ''] = words;
      return col ? inOnly(underWay.filter(isMyTurn), opponent, (game) => game.play(Number(row), Number(col))) : HELP;
    }
    case 'board':
      return inOnly(underWay, other, ({ game }) => client.pictureUrl(game));
    case 'resign':
      return inOnly(underWay, other, (game) => game.resign());
    case 'stats': {
      const standing = await client.standing(league, { userKey: await keyOf(other || name) });
      return standing ? lineOf(standing) : `${other || name} has no rated game here.`;
    }
    case 'top':
    case 'month': {
      const standings = await first(10, client.standings(command === 'top' ? league : month));
      return standings.map(lineOf).join('; ') || 'Nobody has a rated game here.';
    }
    case 'ban':
    case 'unban':
      for (const id of [league, month]) await client.updateMember(id, user, { banned: command === 'ban' });
      return `${other} is ${command}ned.`;
    case 'void': {
      const [last] = await first(
        1,
        client.history(league, { user }),
        ({ endedAt }) => Date.parse(endedAt) < message.sentAt,
      );
      if (!last) return `${other} has no result here.`;
      for (const id of (await client.read(last.game)).leagues) {
        const [result] = await first(1, client.history(id, { user }), ({ game }) => game === last.game);
        if (result) await client.voidResult(id, result.number);
      }
      return `The last game of ${other} is void.`;
    }
    case 'forget': {
      const newest = [...everywhere, ...(await first(1, client.games({ userKey, status: 'ended' })))];
      if (!newest.every(isOlder)) return 'You have played since you asked. Say "forget" again.';
      await client.erase({ userKey });
      return 'Your games and ratings are forgotten, in every channel.';
    }
    default:
      return HELP;
  }
}
