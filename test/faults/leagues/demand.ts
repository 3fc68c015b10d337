import { Violation } from '../harness/referee.ts';

export function demand(isSo, what, ...shown) {
  if (!isSo) throw new Violation([what, ...shown.map((each) => JSON.stringify(each))].join('\n'));
}
