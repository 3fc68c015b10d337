import type { routes } from '../../core/contract/routes.ts';
import { type Example, game, joined, move, played } from './example.ts';
import { EXAMPLES_OF_PEOPLE } from './examples-of-people.ts';

/** The game examples follow one invite game from its creation to its rematch. */
export const EXAMPLES: Record<Exclude<keyof typeof routes, 'getPush' | 'getBeside'>, Example> = {
  judge: {
    description:
      'Stores nothing. An illegal list gets `illegal_move`, with the number of the first illegal `move` and its `reason`.',
    request: {
      moves: [
        [0, 0],
        [2, 0],
        [1, 1],
        [2, 1],
        [2, 2],
      ],
    },
    answer: { verdict: 'A', winners: [0, 0, 0, 0, 1] },
  },
  hint: {
    description:
      'What the level `best` would play. The same request gives the same answer. A finished position gets `illegal_move`.',
    request: {
      moves: [
        [0, 0],
        [1, 0],
        [0, 1],
        [1, 1],
      ],
    },
    answer: { row: 0, col: 2, outlook: 'win' },
  },
  createGame: {
    description:
      'Until the game expires, the same key and options give the same id, seats and invite, and the game as it is then.',
    request: { size: 3, opponent: 'invite' },
    answer: { game, seats: [{ player: 1, token: 'TOKEN_A' }], invite: 'INVITE' },
  },
  joinGame: {
    description:
      "Takes the free seat and starts the game. Everyone after the first gets `game_full`, except a repeat with the first one's key.",
    request: { invite: 'INVITE' },
    answer: { game: joined, seats: [{ player: 2, token: 'TOKEN_B' }] },
  },
  playMove: {
    description:
      'The receipt describes the game just after this move. The same request, however much later, gets the same receipt.',
    request: { row: 1, col: 1 },
    answer: { ...move, winner: 0, status: 'pending' },
  },
  getGame: { description: 'Shows every move that was confirmed before the request began.', answer: played },
  listMoves: {
    description: 'An `after` past the end gives an empty last page.',
    answer: { moves: [move], next: null },
  },
  getPicture: {
    description: 'With its coordinates, last move and winning run. Of a board over 32, the part around the last move.',
  },
  getRecord: {
    description: 'FF[4], GM[4], in UTF-8. Player 1 is black. SGF has no board over 52, so such a game gets 400.',
  },
  resign: {
    description: 'The other seat wins. The seat that resigned may repeat the request.',
    answer: { ...played, status: 'won', winner: 2, endedBy: 'resignation', turn: 0, version: 4 },
  },
  rematch: {
    description:
      'A finished game has one rematch, with the sides swapped and the same tokens. After a game with `invite` or `anyone` it waits until both seats have asked. It stays in each league whose key is in the `League-Key` of the request that creates it.',
    answer: { game: { ...game, id: 'REMATCH_ID' }, seats: [{ player: 2, token: 'TOKEN_A' }] },
  },
  accept: {
    description: "With the awaited seat's token, it starts the rematch. From any other seat it changes nothing.",
    answer: { ...joined, id: 'REMATCH_ID' },
  },
  cancel: {
    description: 'Either seat of a waiting rematch may cancel it. The request can be repeated.',
    answer: { ...game, status: 'draw', awaited: 0, endedBy: 'cancelled', version: 2 },
  },
  agreeDraw: {
    description:
      'Says "I agree to a draw in this position". When both seats have said so, the game is drawn. Any move clears the offer.',
    answer: { ...played, drawOffer: 2, version: 4 },
  },
  ...EXAMPLES_OF_PEOPLE,
  getLive: {
    description: 'Where push is not deployed, the gateway answers 404, and clients poll the game with `If-None-Match`.',
    answer: { url: 'ws://127.0.0.1:3000/v1/live' },
  },
  getOpenApi: { description: 'This document.' },
  getPage: { description: 'A page on which people play.' },
};
