// What runs on a thread. It answers each question in turn.
import { parentPort } from 'node:worker_threads';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { advise, chooseMove } from '../../core/bot/choose-move.ts';
import type { Winner } from '../../core/rules/board.ts';
import { serve } from '../../lambdas/http/serve.ts';
import { drawPicture, type Scene } from '../../lambdas/pictures/picture.ts';
import { judgeMoves } from '../../lambdas/stateless/function.ts';
import { report } from '../log.ts';

export type Question =
  | { readonly for: 'move'; readonly about: Parameters<typeof chooseMove> }
  | { readonly for: 'hint'; readonly about: Parameters<typeof advise> }
  /** The whole request, because parsing a large body is most of the work. */
  | { readonly for: 'judgement'; readonly about: APIGatewayProxyEventV2 }
  /** A function can't be sent to a thread, so `marks` has the frame's rows. */
  | { readonly for: 'picture'; readonly about: Omit<Scene, 'markAt'>; readonly marks: readonly (readonly Winner[])[] };

const judge = serve({ report }, { judge: judgeMoves }, () => undefined);

function answerTo(question: Question): unknown {
  if (question.for === 'move') return chooseMove(...question.about);
  if (question.for === 'hint') return advise(...question.about);
  if (question.for === 'judgement') return judge(question.about);
  const { about, marks } = question;
  return drawPicture({
    ...about,
    markAt: ({ row, col }) => marks[row - about.frame.top]?.[col - about.frame.left] ?? 0,
  });
}

parentPort?.on('message', async (question: Question) => parentPort?.postMessage(await answerTo(question)));
