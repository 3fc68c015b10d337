import { newLeague, newUser } from '../../support/leagues.ts';

export const unique = (word) => `${word} ${crypto.randomUUID().slice(0, 8)}`;
export const twoUsers = () => [newUser(unique('Ada')), newUser(unique('Ben'))];

/** Gives `user` a game of every kind, and returns all that must not outlast their erasure. */
export async function giveAPast(api, user, opponent) {
  const league = newLeague(api);
  const label = unique('label');
  await league.play(user, opponent, 1, { label });
  await league.results();
  await league.start(opponent, user, { label, size: 100 });
  await league.invite(user, { label });
  await newLeague(api).play(user, user);
  await api.create({ opponent: 'bot', name: user.name, label }, undefined, user.key);
  await api.create({ opponent: 'anyone', name: user.name, pool: unique('pool') }, crypto.randomUUID(), user.key);
  // The opponent asks for a rematch, which the user never accepts.
  await (await league.play(opponent, user, 1, { label })).rematch(1);
  await api.list(user.key, '?status=ended&limit=2');
  return [user.id, user.name, label];
}
