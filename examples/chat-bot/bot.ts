// A chat bot with no database and no polling. The terminal stands in for the chat: type "NAME: COMMAND".
import { createHash, randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { createClient, type GameEvent, ProblemError, userIdOf, userKeyFor } from 'serverless-tictactoe/client';
import { startServer } from 'serverless-tictactoe/server';
import { HELP, type Message, runCommand } from './commands.ts';

const { BOT_SECRET: secret = '', DATA: data = '.tictactoe/chat-bot', TURN_SECONDS: seconds = '60' } = process.env;
const FIRST_CHANNEL = '#games';
const OWNER = 'owner';

const say = (to: string, text: string): void => console.log(`[${to}] ${text}`);

// Without a create key, a stranger could create a game whose label makes this bot post in any channel.
const createKey = await userKeyFor(secret, 'create key');
const createKeyHash = createHash('sha256').update(createKey).digest('hex');
// The bot itself is the operator, so it can run every channel's leagues.
const userKey = await userKeyFor(secret, 'operator');
const server = await startServer({ data, createKeyHash, operator: await userIdOf(userKey), onEvent });
const client = createClient(server.url, { createKey, userKey });

/** A challenge's label is "CHANNEL GUEST". A game with anyone has none, and its players are told in private. */
function onEvent({ type, game }: GameEvent): void {
  const [channel] = game.label?.split(' ') ?? [];
  const nameOf = (seat: number): string => game.users.find(({ player }) => player === seat)?.name ?? 'nobody';
  const result = game.winner ? `${nameOf(game.winner)} wins` : 'Nobody wins';
  if (type === 'game.turn') {
    say(channel ?? `@${nameOf(game.turn)}`, `${nameOf(game.turn)}, your turn: ${client.pictureUrl(game)}`);
  } else if (type === 'game.ended') {
    for (const to of channel ? [channel] : game.users.map(({ name }) => `@${name}`))
      say(to, `${result} (${game.endedBy}).`);
  }
}

function messageIn(line: string): Message | undefined {
  const [, channel = FIRST_CHANNEL, from, text = ''] =
    line.toLowerCase().match(/^\s*(?:(#\S+)\s+)?@?([^\s:]+)\s*:(.*)/) ?? [];
  const words = text.match(/[^\s,@]+/g) ?? [];
  return from ? { id: randomUUID(), sentAt: Date.now(), channel, from, isOwner: from === OWNER, words } : undefined;
}

function explain(error: unknown): string {
  if (error instanceof ProblemError) return error.message;
  throw error;
}

say(FIRST_CHANNEL, `Type "NAME: COMMAND". ${HELP}`);
let message: Message | undefined;
for await (const line of createInterface({ input: process.stdin })) {
  // A real chat delivers a message again when it has missed the bot's acknowledgement.
  if (line.trim().toLowerCase() !== 'again') message = messageIn(line);
  const reply = message
    ? await runCommand({ client, secret, turnSeconds: Number(seconds) }, message).catch(explain)
    : 'Begin with a name, as in "x: anyone".';
  if (reply) say(message?.channel ?? FIRST_CHANNEL, reply);
}
await server.close();
