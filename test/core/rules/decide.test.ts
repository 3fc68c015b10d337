// The server's decider, with no table and no HTTP. Each row reads: given a game, when a command comes, then this.

import { describe, expect, test } from 'vitest';
import { canStillWin } from '../../../core/bot/choose-move.ts';
import { decide, needOf, overdue } from '../../../core/rules/decide.ts';
import { NOTHING_FOUND, surroundingsIn } from '../../../core/rules/lookup.ts';
import { optionsOf } from '../../../core/rules/options.ts';
import { allCells } from '../../support/oracle.ts';

const NOW = 1_000_000;
const EXPIRY = NOW + 3_600_000;
const TOKENS = { 1: 'x', 2: 'o' };

const SEATS = { 1: { token: 'x', user: null }, 2: { token: 'o', user: null } };

function origin(given = {}) {
  const options = optionsOf(given);
  const invites = options.opponent === 'invite';
  const seats = options.opponent === 'local' ? SEATS : { 1: null, 2: null, [options.player]: SEATS[options.player] };
  const times = { createdAt: NOW, expiresAt: EXPIRY };
  return {
    id: 'id',
    nonce: 'nonce',
    options,
    leagues: [],
    seats,
    invite: invites ? 'invite' : null,
    awaited: invites ? 2 : 0,
    ...times,
  };
}

const draft = (options, more) => ({ origin: { ...origin(options), ...more }, opening: [] });
const create = (options) => ({ type: 'create', draft: draft(options), newcomer: (_, seat) => SEATS[seat] });
const join = (token = 'o', invite = 'invite') => ({ type: 'join', invite, newcomer: () => ({ token, user: null }) });
const bySeat = (type) => (seat, more) => ({ type, token: TOKENS[seat] ?? 'stranger', ...more });
const [resign, cancel, askRematch, sitDown] = ['resign', 'cancel', 'ask_rematch', 'sit_down'].map(bySeat);
const draw = (seat, moveCount) =>
  bySeat('agree_draw')(seat, { moveCount, botAgrees: (...position) => !canStillWin(...position) });
const searcher = (claim, id) => () => ({ token: claim + id, user: { id, name: null, claim } });
const seek = (claim, id) => ({
  type: 'seek',
  newcomer: searcher(claim, id),
  draft: draft({ opponent: 'anyone' }, { seats: { 1: searcher(claim, id)(), 2: null }, awaited: 2 }),
});
const move = (number, row, col, seat = 2 - (number % 2)) => bySeat('move')(seat, { number, cell: { row, col } });
const moves = (text) => text.split(' ').map(([row, col], index) => move(index + 1, Number(row), Number(col)));

/** Decides as the loop does, and shows the rules only what they say they need. */
function step({ game, log }, command, now = NOW) {
  const { cell, moves: span } = game ? needOf(game, command, now) : {};
  const around = cell ? surroundingsIn(game.options.size, log, cell) : NOTHING_FOUND.around;
  const decision = decide(game, command, { around, moves: span ? log.slice(span.after, span.last) : [] }, now);
  const { change } = decision;
  return change ? { decision, game: change.game, log: [...log, ...change.moves] } : { decision, game, log };
}

function after(commands) {
  return commands.reduce(
    (state, command) => {
      const next = step(state, command);
      expect(next.decision.kind).toBe('accepted');
      return next;
    },
    { log: [] },
  );
}

const GIVEN = {
  'no game': [],
  'a new game': [create()],
  'two moves': [create(), ...moves('00 11')],
  'a game one move from a win': [create(), ...moves('00 10 01 11')],
  'a game one move from a full board': [create(), ...moves('00 11 20 10 12 21 01 02')],
  'a won game': [create(), ...moves('00 10 01 11 02')],
  'a resigned game': [create(), resign(1)],
  'an invite': [create({ opponent: 'invite', turnSeconds: 10 })],
  'a joined invite': [create({ opponent: 'invite', turnSeconds: 10 }), join()],
  'a cancelled invite': [create({ opponent: 'invite' }), cancel(1)],
  'an offer of a draw': [create(), draw(2, 0)],
  'a search': [seek('key 1', 'user 1')],
  'a match': [seek('key 1', 'user 1'), seek('key 2', 'user 2')],
  'a game against the bot': [create({ opponent: 'bot' })],
  'a waiting rematch': [sitDown(1, { draft: draft({}, { awaited: 2 }) })],
  'a game with a rematch': [create(), resign(1), { type: 'name_rematch', id: 'next', nonce: 'nonce' }],
};

test.each([
  ['no game', 'it is created', create(), { version: 1, moveCount: 0, awaited: 0, deadline: null }],
  ['no game', 'it is created with a clock', create({ turnSeconds: 5 }), { deadline: NOW + 5000 }],
  ['a new game', 'seat 1 moves', move(1, 2, 2), { version: 2, moveCount: 1, endedBy: null }],
  ['a game one move from a win', 'that move comes', move(5, 0, 2), { winner: 1, endedBy: 'line' }],
  ['a game one move from a full board', 'that move comes', move(9, 2, 2), { winner: 0, endedBy: 'full_board' }],
  ['two moves', 'seat 2 resigns out of turn', resign(2), { winner: 1, endedBy: 'resignation', moveCount: 2 }],
  ['an invite', 'a guest joins', join(), { seats: SEATS, awaited: 0, deadline: NOW + 10_000 }],
  ['a joined invite', 'seat 1 resigns', resign(1), { winner: 2, deadline: null }],
  ['an invite', 'the host cancels', cancel(1), { endedBy: 'cancelled', winner: 0, awaited: 0 }],
  ['an offer of a draw', 'the other seat agrees', draw(1, 0), { endedBy: 'agreement', drawOffer: 0 }],
  ['an offer of a draw', 'a move comes', move(1, 0, 0), { endedBy: null, drawOffer: 0 }],
  ['a game against the bot', 'a draw is offered', draw(1, 0), { endedBy: null, drawOffer: 1 }],
  ['a search', 'another user searches', seek('key 2', 'user 2'), { awaited: 0, deadline: NOW + 60_000 }],
  ['a waiting rematch', 'the awaited seat sits down', sitDown(2), { awaited: 0 }],
  ['a won game', 'its rematch is named', { type: 'name_rematch', id: 'next', nonce: 'nonce' }, { rematch: 'next' }],
])('given %s, when %s, then the game changes', (given, _, command, game) => {
  expect(step(after(GIVEN[given]), command).decision).toMatchObject({ kind: 'accepted', change: { game } });
});

test.each([
  ['two moves', 'it is read', { type: 'read' }],
  ['two moves', 'it is created again', create({ size: 3, inARow: 3 })],
  ['two moves', 'the first comes again', move(1, 0, 0)],
  ['a won game', 'the winning move comes again', move(5, 0, 2)],
  ['a won game', 'a seat asks for a rematch', askRematch(2)],
  ['a won game', "an earlier game's rematch is named", { type: 'name_rematch', id: 'next', nonce: 'other' }],
  ['a game with a rematch', 'it is named again', { type: 'name_rematch', id: 'next', nonce: 'nonce' }],
  ['a resigned game', 'the same seat resigns again', resign(1)],
  ['a cancelled invite', 'it is cancelled again', cancel(1)],
  ['an offer of a draw', 'it comes again', draw(2, 0)],
  ['a match', 'the first search comes again', seek('key 1', 'user 1')],
  ['a joined invite', 'the same guest joins again', join()],
  ['a waiting rematch', 'the seat that asked sits down again', sitDown(1, { draft: draft() })],
])('given %s, when %s, then nothing changes', (given, _, command) => {
  expect(step(after(GIVEN[given]), command).decision).toEqual({ kind: 'replayed' });
});

test.each([
  ['no game', 'a move comes', 'game_not_found', move(1, 0, 0)],
  ['no game', 'a seat sits down in it', 'game_not_found', sitDown(1)],
  ['a new game', 'it is created with other options', 'key_reused', create({ size: 4 })],
  ['a new game', 'a guest joins', 'wrong_invite', join()],
  ['two moves', 'a stranger moves off the board', 'wrong_token', move(3, 9, 9, 0)],
  ['two moves', 'a stranger resigns', 'wrong_token', resign(0)],
  ['two moves', 'seat 1 claims to be seat 2', 'wrong_player', { ...move(3, 9, 9), player: 2 }],
  ['two moves', 'the first comes again, off the board', 'off_board', move(1, 3, 0)],
  ['two moves', 'the first comes again on another cell', 'move_conflict', move(1, 2, 2)],
  ['two moves', 'the first comes again from the other seat', 'move_conflict', move(1, 0, 0, 2)],
  ['two moves', 'the fourth comes on a marked cell', 'out_of_sequence', move(4, 0, 0)],
  ['two moves', 'seat 2 sends the third, on a marked cell', 'not_your_turn', move(3, 0, 0, 2)],
  ['two moves', 'the third comes on a marked cell', 'cell_taken', move(3, 1, 1)],
  ['two moves', 'a seat asks for a rematch', 'game_not_over', askRematch(1)],
  ['an invite', 'a move from the future comes', 'not_started', move(3, 0, 0)],
  ['an invite', 'the host resigns', 'not_started', resign(1)],
  ['an invite', 'a guest has another invite', 'wrong_invite', join('o', 'other')],
  ['a joined invite', 'the host cancels', 'game_started', cancel(1)],
  ['a cancelled invite', 'a guest joins', 'game_over', join()],
  ['two moves', 'a draw is offered after one', 'stale_offer', draw(1, 1)],
  ['two moves', 'a draw is offered after three', 'early_offer', draw(1, 3)],
  ['a search', 'its user searches again', 'already_waiting', seek('key 2', 'user 1')],
  ['a search', 'its key comes from another user', 'key_reused', seek('key 1', 'user 2')],
  ['a match', 'a third user searches', 'game_full', seek('key 3', 'user 3')],
  ['a joined invite', 'another guest joins', 'game_full', join('late')],
  ['a won game', 'a move from the future comes', 'game_over', move(8, 2, 2)],
  ['a won game', 'the loser resigns', 'game_over', resign(2)],
  ['a resigned game', 'the winner resigns', 'game_over', resign(2)],
])('given %s, when %s, then it is %s', (given, _, refusal, command) => {
  expect(step(after(GIVEN[given]), command).decision).toEqual({ kind: 'refused', refusal });
});

test.each([
  ['two moves', 'the next move', move(3, 2, 2), { cell: { row: 2, col: 2 } }],
  ['two moves', 'a copy of the second', move(2, 1, 1), { moves: { after: 1, last: 2 } }],
  ['two moves', "a stranger's move", move(3, 2, 2, 0), {}],
  ['two moves', 'a move out of turn', move(3, 2, 2, 2), {}],
  ['two moves', 'a resignation', resign(1), {}],
])('given %s, %s looks at no more than it needs', (given, _, command, need) => {
  expect(needOf(after(GIVEN[given]).game, command, NOW)).toEqual(need);
});

describe('time', () => {
  test('the seat to move loses at the deadline, and not a millisecond sooner', () => {
    const { game } = after(GIVEN['a joined invite']);
    expect(overdue(game, NOW + 9999)).toBeUndefined();
    expect(overdue(game, NOW + 10_000).change.game).toMatchObject({ winner: 2, endedBy: 'timeout', deadline: null });
  });

  test('an expired game is not there: it has no deadline, and its id can be created anew', () => {
    const state = after(GIVEN['a joined invite']);
    expect(overdue(state.game, EXPIRY)).toBeUndefined();
    expect(step(state, { type: 'read' }, EXPIRY).decision.refusal).toBe('game_not_found');
    const anew = { ...create(), draft: draft({ size: 4 }, { nonce: 'another' }) };
    expect(step(state, anew, EXPIRY).game).toMatchObject({ version: 1, options: { size: 4 } });
  });

  test('a request that outlasts the game that it made does not make it again', () => {
    expect(step(after([create()]), create(), EXPIRY).decision.refusal).toBe('game_not_found');
  });
});

test('every game of 3×3, played through the decider, gives the published counts', () => {
  const wins = [0, 0, 0];
  const walk = (state, free) => {
    if (state.game.endedBy) return wins[state.game.winner]++;
    for (const cell of free) {
      walk(
        step(state, move(state.game.moveCount + 1, ...cell)),
        free.filter((each) => each !== cell),
      );
    }
  };
  walk(after(GIVEN['a new game']), allCells(3));
  expect(wins).toEqual([46_080, 131_184, 77_904]);
});
