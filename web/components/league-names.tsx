import type { VNode } from 'preact';
import type { Game } from '../../client/index.ts';
import { leagueName, learnNames } from '../state/leagues.ts';
import { leagueFragment } from '../state/link.ts';
import { useWork } from './hooks.ts';

/** Says which leagues a game counts in, and then its label. */
export function LeagueNames({ game: { leagues, label }, hasLinks }: { game: Game; hasLinks?: boolean }): VNode {
  useWork(() => learnNames(leagues), [leagues.join()]);
  const names = leagues.map((id, index) => {
    const name = <bdi>{leagueName(id) ?? 'unnamed'}</bdi>;
    return [index > 0 && ', ', hasLinks ? <a href={leagueFragment(id)}>{name}</a> : name];
  });
  return (
    <>
      {leagues.length > 1 ? 'Leagues' : 'League'}: {names}
      {label && [' · ', <bdi>{label}</bdi>]}
    </>
  );
}
