// A private server starts games only for those who have its create key, which a link can bring.
import { createClient } from '../../client/index.ts';
import { apiUrl } from './link.ts';
import { notify } from './notices.ts';
import { ifProblem, insist } from './server.ts';
import { keep, ME, recall } from './storage.ts';

/** A hint needs the key too, and stores nothing. */
async function isRight(createKey: string): Promise<boolean> {
  const hint = () => createClient(apiUrl(), { createKey, attempts: 1 }).hint([[1, 1]]);
  return !((await insist(hint).catch(ifProblem)) instanceof Error);
}

/** The first key is kept at once, so that a reload can't lose it. A wrong one never takes the place of an earlier one. */
export async function takeCreateKey(given: string): Promise<void> {
  const earlier = recall(ME, 'createKey');
  keep(ME, 'createKey', earlier ?? given);
  // A sentence may have ended in the link.
  for (const key of new Set([given, given.replace(/[.,;:!?)>"']+$/, '')])) {
    if (!(await isRight(key))) continue;
    keep(ME, 'createKey', key);
    notify('This browser can now start games and leagues here.');
    return;
  }
  keep(ME, 'createKey', earlier);
  notify("This link's key for starting games is wrong, or cut short. Ask for it again.", { stays: true });
}
