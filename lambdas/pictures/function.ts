// A game as a picture or a record. It is a function of its own, so that no move's cold start loads the drawing code.

import { MAX_SGF_SIZE } from '../../core/contract/limits.ts';
import { invalid } from '../../core/contract/parse.ts';
import { routes } from '../../core/contract/routes.ts';
import { writeRecord } from '../../core/records/sgf.ts';
import type { Player } from '../../core/rules/board.ts';
import { botOf } from '../../core/rules/game.ts';
import { marksOf } from '../../core/rules/lookup.ts';
import { type Answer, file, unlessKnown } from '../http/answer.ts';
import type { Request } from '../http/request.ts';
import { type Handlers, type HttpFunction, type Serving, serve } from '../http/serve.ts';
import { type Context, openContext, type Wiring } from '../kernel/context.ts';
import { readGame } from '../kernel/loop.ts';
import { tagOf } from '../kernel/view.ts';
import type { Head } from '../store/head.ts';
import { Memory } from '../store/memory.ts';
import { drawPicture, frameAround, type Scene } from './picture.ts';

export interface PicturesWiring extends Wiring, Serving {
  /** Stands in for `drawPicture`. */
  readonly draw?: (scene: Scene) => Uint8Array | Promise<Uint8Array>;
}

interface Drawing extends Context, Required<Pick<PicturesWiring, 'draw'>> {
  /** Everyone in a chat asks for the same picture at once, so one that is being drawn is here too. */
  readonly pictures: Memory<Promise<Uint8Array>>;
}

const MAX_REMEMBERED_PICTURES = 200;

const HANDLERS: Handlers<'pictures', Drawing> = { getPicture, getRecord };

export function picturesFunction(wiring: PicturesWiring): HttpFunction {
  const { draw = drawPicture } = wiring;
  const pictures = new Memory<Promise<Uint8Array>>(MAX_REMEMBERED_PICTURES);
  return serve(wiring, HANDLERS, () => ({ ...openContext(wiring), draw, pictures }));
}

async function getPicture(context: Drawing, { params, query, headers }: Request<'getPicture'>): Promise<Answer> {
  const { pictures, draw } = context;
  const head = await readGame(context, params.id);
  const isNamed = query.axes === 'names';
  const moveCount = Math.min(query.upToMove ?? Infinity, head.game.moveCount);
  const isEarlier = moveCount < head.game.moveCount;
  const tag = `${tagOf(head)}${isNamed ? '.names' : ''}${isEarlier ? `.${moveCount}` : ''}`;
  const drawn = async (): Promise<Uint8Array> => {
    const scene = await (isEarlier ? sceneAfter(context, head, moveCount) : sceneOf(context, head));
    return draw({ ...scene, isNamed });
  };
  return unlessKnown(headers['if-none-match'], tag, async (caching) => {
    const picture = pictures.recall(tag) ?? pictures.keep(tag, drawn());
    picture.catch(() => pictures.forget(tag));
    return file(routes.getPicture.answer, await picture, caching);
  });
}

async function sceneOf({ store }: Context, head: Head): Promise<Scene> {
  const { options, line } = head.game;
  const lastMove = head.log.at(-1) ?? null;
  const frame = frameAround(options.size, lastMove, line);
  const { top, left, side } = frame;
  const area = { from: { row: top, col: left }, to: { row: top + side - 1, col: left + side - 1 } };
  return { size: options.size, frame, markAt: await store.marksIn(head, area), lastMove, line };
}

async function sceneAfter({ store }: Context, head: Head, moveCount: number): Promise<Scene> {
  const { size } = head.game.options;
  const moves = moveCount > 0 ? await store.moves(head, 0, moveCount) : [];
  const lastMove = moves.at(-1) ?? null;
  return { size, frame: frameAround(size, lastMove, null), markAt: marksOf(moves), lastMove, line: null };
}

async function getRecord(context: Context, { params }: Request<'getRecord'>): Promise<Answer> {
  const head = await readGame(context, params.id);
  const { game } = head;
  if (game.options.size > MAX_SGF_SIZE) {
    throw invalid(`SGF has no board larger than ${MAX_SGF_SIZE}×${MAX_SGF_SIZE}. List this game's moves instead.`);
  }
  const moves = await context.store.moves(head, 0, game.moveCount);
  const bot = botOf(game);
  const nameOf = (player: Player): string | null =>
    bot?.player === player ? `Bot (${bot.level})` : (game.seats[player]?.user?.name ?? null);
  const names = { 1: nameOf(1), 2: nameOf(2) };
  const record = writeRecord({ ...game, ...game.options, moves, names });
  return file(routes.getRecord.answer, Buffer.from(record), {
    'content-disposition': 'attachment; filename="game.sgf"',
  });
}
