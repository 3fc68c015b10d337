// A process of previous.ts. It plays each opening that it is sent, and answers with the pair.
import { bot } from '../../test/support/opponents.ts';
import { importReleased } from '../../test/support/released.ts';
import { playPair, timed } from './match.ts';

const { chooseMove } = await importReleased("export * from './core/bot/choose-move.ts';");

process.on('message', ({ level, board, opening }) => {
  const theirReplies = [];
  const opponent = timed(bot(level, opening.number, chooseMove), theirReplies);
  process.send({ ...playPair(level, board, opening, opponent), theirReplies });
});
process.send('ready');
