// A bug for each step of counting a result and of erasing a user, in the form of ../mutants.ts.

const SETTLE = 'lambdas/kernel/settle.ts';
const LEDGER = 'lambdas/store/leagues/ledger.ts';
const ERASE = 'lambdas/users/erase.ts';

const SLOW_SETTLER = 'a slow settler, while another game of the same users ends and is settled';

export const LEAGUE_MUTANTS = [
  {
    name: 'the due item after the commit',
    file: 'lambdas/store/store.ts',
    from: 'await addDue(table, change.game);',
    to: 'void table.get(headKey(id)).then(() => addDue(table, change.game)).catch(() => {});',
    race: 'two ends of one game, and a reader',
  },
  {
    name: 'a due item dropped before its commit has come',
    file: SETTLE,
    from: 'game ? game.version < due.version : isFree && due.version === (await context.store.firstVersion())',
    to: '!game && due.version === (await context.store.firstVersion())',
    race: 'an end that loses to a move, and a reader',
  },
  {
    name: 'a due item dropped before its game is made',
    file: SETTLE,
    from: 'game ? game.version < due.version : isFree && due.version === (await context.store.firstVersion())',
    to: 'game && game.version < due.version',
    race: 'a bot that wins in the create, and a reader',
  },
  {
    name: 'two due items of one game in one batch',
    file: SETTLE,
    from: '|| ends.has(due.id)) spent.push(due);\n    else ends.set(due.id,',
    to: ') spent.push(due);\n    else ends.set(due.sk,',
    race: 'a deadline that two readers record',
  },
  {
    name: 'one look at the due items',
    file: 'lambdas/store/leagues/dues.ts',
    from: 'last ? await upTo(last.sk) : seen',
    to: 'seen',
    race: 'two games that end in turn, a third, and a reader',
  },
  {
    name: 'no look at the markers',
    file: SETTLE,
    from: 'ends.filter((_, index) => !counted[index])',
    to: 'ends',
    race: 'two settlers of one end',
  },
  {
    name: 'no condition on a batch',
    file: LEDGER,
    from: 'JSON.stringify(batch) }, stillAt(previous.version))',
    to: 'JSON.stringify(batch) })',
    race: 'two games of one user that end at once, each with its reader',
  },
  {
    name: "another's batch is not finished",
    file: LEDGER,
    from: 'if (batch) await finish(state, batch);',
    to: '',
    race: 'two settlers of one end',
  },
  {
    name: 'no condition on emptying a batch',
    file: LEDGER,
    from: 'version, count }, stillAt(version))',
    to: 'version, count })',
    race: SLOW_SETTLER,
  },
  {
    name: 'a member written over a newer one',
    file: LEDGER,
    from: ", { is: 'absent_or_below', attribute: 'version', value: version }",
    to: '',
    race: SLOW_SETTLER,
  },
  {
    name: 'a read that does not settle',
    file: 'lambdas/leagues/results.ts',
    from: 'await settle(context, id)',
    to: 'await context.store.league(id).ledger.current()',
    race: 'two settlers of one end',
  },
  {
    name: 'a row deleted although it is newer than its member',
    file: 'lambdas/leagues/standings.ts',
    from: 'if (row.version < member.version)',
    to: 'if (row.version !== member.version)',
    race: 'two games of one user that end at once, each with its reader',
  },
  {
    name: 'an erasure that takes the user out before counting',
    file: 'lambdas/kernel/erase.ts',
    from: 'await settle(context, league);',
    to: ';',
    race: "the erasure of a loser, and the winner's reader",
  },
  {
    name: 'an erasure that drops the pointers first',
    file: ERASE,
    from: 'await eraseFromEach(context, user, [...seated]);',
    to: 'for (const each of spent) await store.pointers.remove(owner, each); await eraseFromEach(context, user, [...seated]);',
    race: "an erasure, and the opponent's resignation",
  },
  {
    name: 'an erasure that leaves the standing',
    file: ERASE,
    from: 'yield await eraseMember(context, league, key);',
    to: 'yield;',
    race: 'the erasures of both users',
  },
  {
    name: 'a rematch that keeps a user who was erased meanwhile',
    file: 'lambdas/games/rematch.ts',
    from: 'await eraseFromRematch(context, user, head);',
    to: ';',
    race: "an erasure, and the opponent's rematch",
  },
];
