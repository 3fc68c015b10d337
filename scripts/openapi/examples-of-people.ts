import type { League, Member, Result, Standing } from '../../core/contract/answers.ts';
import type { routesOfPeople } from '../../core/contract/routes-of-people.ts';
import { type Example, game, played } from './example.ts';

const standing: Standing = {
  rank: 1,
  id: 'USER_ID',
  name: 'host',
  rating: 1662,
  deviation: 290,
  provisional: true,
  change: 162,
  won: 1,
  drawn: 0,
  lost: 0,
  streak: 1,
};

const result: Result = {
  number: 1,
  game: 'GAME_ID',
  winner: 1,
  endedBy: 'line',
  moveCount: 5,
  endedAt: '2027-01-01T12:01:00.000Z',
  unrated: null,
  voidedAfter: null,
  users: [
    { player: 1, member: 'MEMBER_A', id: 'USER_ID', name: 'host', before: 1500, after: 1662 },
    { player: 2, member: 'MEMBER_B', id: 'GUEST_ID', name: 'guest', before: 1500, after: 1338 },
  ],
};

const league: League = { id: 'LEAGUE_ID', name: 'Lunch club', closed: false, owner: 'USER_ID', voided: 0 };

const member: Member = { id: 'GUEST_ID', name: 'guest', banned: true };

export const EXAMPLES_OF_PEOPLE: Record<keyof typeof routesOfPeople, Example> = {
  listGames: {
    description:
      "The games that were created or joined with this key, with working tokens, and a waiting game's invite.",
    answer: {
      user: { id: 'USER_ID' },
      games: [
        {
          game: { ...game, users: [{ player: 1, id: 'USER_ID', name: 'host' }] },
          seats: [{ player: 1, token: 'TOKEN_A' }],
          invite: 'INVITE',
        },
      ],
      next: null,
    },
  },
  eraseUser: {
    description:
      "Ends the user's open games, and takes their id, names and labels out of every game and league. It can be repeated.",
    answer: { done: true },
  },
  listResults: {
    description:
      'Has every game that anyone has been told is over. Keep the last `number` that you handled, and pass it as `after`.',
    answer: {
      league: { id: 'LEAGUE_ID' },
      results: [result],
      next: null,
    },
  },
  listStandings: {
    description: 'The users with a rated game, by their Glicko-2 rating. A league that has no games is empty.',
    answer: { standings: [standing], me: standing, next: '501662.MEMBER_A________.1.1' },
  },
  listUserGames: {
    description: "Needs the operator's `User-Key`. It gives no tokens or invites.",
    answer: { user: { id: 'USER_ID' }, games: [{ game }], next: null },
  },
  eraseAnyUser: {
    description: "Needs the operator's `User-Key`. It does what the user's own `DELETE /v1/me` would.",
    answer: { done: true },
  },
  getLeague: { description: 'Every id names a league, which starts with no name and no owner.', answer: league },
  updateLeague: {
    description:
      'Needs the `User-Key` of the owner or the operator. A field that is left out or null stays as it is. If the league has never had an owner or a result, a user who also sends its `League-Key`, and the create key if there is one, becomes its owner.',
    request: { name: 'Lunch club' },
    answer: league,
  },
  listMembers: {
    description:
      'Needs the `User-Key` of the owner or the operator. Members are those whom the owner has named, and those with a result from while the league was open, other than a cancelled one.',
    answer: { members: [member], next: null },
  },
  updateMember: {
    description:
      "Needs the `User-Key` of the owner or the operator. It makes the user a member. A field that is left out or null stays as it is. The owner can't be banned.",
    request: { banned: true },
    answer: member,
  },
  listHistory: {
    description:
      'Needs the `League-Key`, or the `User-Key` of the owner, of the operator or of the user whom `user` names. Cancelled games are left out.',
    answer: { results: [result], next: null },
  },
  voidResult: {
    description:
      "Needs the `User-Key` of the owner or the operator. It takes the result's change out of both ratings, once and for good.",
    answer: { ...result, voidedAfter: 1 },
  },
  listLeagueGames: {
    description:
      'Needs the `User-Key` of the owner or the operator, or the `League-Key`. In a closed league, that key also needs the `User-Key` of someone who may be seated.',
    answer: { games: [{ ...played, league: 'LEAGUE_ID', leagues: ['LEAGUE_ID'] }], next: null },
  },
};
