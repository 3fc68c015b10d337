// The part of the route table that is about users and leagues.
import * as v from 'valibot';
import {
  Erasure,
  GameList,
  League,
  LeagueGameList,
  Member,
  MemberList,
  Result,
  ResultList,
  ResultPage,
  StandingList,
  UserGameList,
} from './answers.ts';
import { CreateKey, LeagueKeys, RequiredLeagueKey, RequiredUserKey, UserKey } from './headers.ts';
import {
  GamesQuery,
  LeagueChange,
  LeaguePath,
  ListQuery,
  MemberChange,
  MemberPath,
  MembersQuery,
  NewestResultsQuery,
  ResultPath,
  ResultsQuery,
  StandingsQuery,
  UserPath,
} from './requests.ts';
import { bare, type Route } from './route.ts';

const costly = { ...bare, method: 'GET', servedBy: 'games', costly: true, statuses: [200] } as const;

const ofKey = ['unauthorized', 'unavailable'] as const;
const ofRight = [...ofKey, 'forbidden'] as const;

const byUser = { ...costly, headers: v.object({ 'user-key': RequiredUserKey }), problems: ofKey };
const byOperator = { ...byUser, params: UserPath, problems: ofRight };
const byAnyone = { ...costly, params: LeaguePath, problems: ['unavailable'] } as const;

/** The handler decides which of the two keys is enough. */
const keys = { 'user-key': v.exactOptional(UserKey), 'league-key': v.exactOptional(LeagueKeys) };
const inLeague = { ...costly, params: LeaguePath, headers: v.object(keys), problems: ofRight };

const erasing = { method: 'DELETE', answer: Erasure, statuses: [200, 202] } as const;

export const routesOfPeople = {
  listGames: { ...byUser, path: '/v1/me/games', summary: "List a user's games", query: ListQuery, answer: GameList },
  eraseUser: { ...byUser, ...erasing, path: '/v1/me', summary: 'Erase a user' },
  listUserGames: {
    ...byOperator,
    path: '/v1/users/{id}/games',
    summary: "List any user's games, as the operator",
    query: ListQuery,
    answer: UserGameList,
  },
  eraseAnyUser: { ...byOperator, ...erasing, path: '/v1/users/{id}', summary: 'Erase any user, as the operator' },
  listResults: {
    ...costly,
    path: '/v1/results',
    summary: "List a league's results",
    query: ResultsQuery,
    headers: v.object({ 'league-key': RequiredLeagueKey }),
    answer: ResultList,
    problems: ofKey,
  },
  listStandings: {
    ...byAnyone,
    path: '/v1/leagues/{id}/standings',
    summary: "List a league's standings",
    query: StandingsQuery,
    headers: v.object({ 'user-key': keys['user-key'] }),
    answer: StandingList,
  },
  getLeague: { ...byAnyone, path: '/v1/leagues/{id}', summary: 'Read a league', answer: League },
  updateLeague: {
    ...inLeague,
    method: 'PATCH',
    path: '/v1/leagues/{id}',
    summary: 'Claim, name, close or give away a league',
    body: LeagueChange,
    headers: v.object({ ...keys, authorization: CreateKey }),
    answer: League,
  },
  listMembers: {
    ...inLeague,
    path: '/v1/leagues/{id}/members',
    summary: "List a league's members",
    query: MembersQuery,
    answer: MemberList,
  },
  updateMember: {
    ...inLeague,
    method: 'PATCH',
    path: '/v1/leagues/{id}/members/{user}',
    summary: 'Admit, ban or rename a member',
    params: MemberPath,
    body: MemberChange,
    answer: Member,
  },
  listHistory: {
    ...inLeague,
    path: '/v1/leagues/{id}/results',
    summary: "List a league's or one user's results, the newest first",
    query: NewestResultsQuery,
    answer: ResultPage,
  },
  voidResult: {
    ...inLeague,
    method: 'PUT',
    path: '/v1/leagues/{id}/results/{number}/void',
    summary: 'Void a result',
    params: ResultPath,
    answer: Result,
    problems: [...ofRight, 'result_not_found'],
  },
  listLeagueGames: {
    ...inLeague,
    path: '/v1/leagues/{id}/games',
    summary: "List a league's games under way",
    query: GamesQuery,
    answer: LeagueGameList,
  },
} as const satisfies Record<string, Route>;
