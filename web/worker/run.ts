// The page's side of the worker. Each task gets a worker of its own, so leaving a screen stops its work at once.
import { onAbort } from '../../core/waiting.ts';
import { inPageWords } from '../state/form.ts';
import { apiUrl } from '../state/link.ts';
import type { Report, Results, Task } from './main.ts';

/** TypeScript has no types for this yet. The address that a policy gives is taken wherever a string is. */
declare const trustedTypes: { createPolicy<Policy>(name: string, rules: Policy): Policy } | undefined;

const rules = { createScriptURL: (_: string): string => `${apiUrl()}/worker.js` };
const policy = typeof trustedTypes === 'undefined' ? rules : trustedTypes.createPolicy('worker', rules);

/** Resolves with the result, or with a sentence that says why there is none. After an abort it never resolves. */
export function runTask<Kind extends Task['kind']>(
  task: Task & { readonly kind: Kind },
  signal: AbortSignal,
  onProgress?: (share: number) => void,
): Promise<Results[Kind] | string> {
  const worker = new Worker(policy.createScriptURL(''));
  const forget = onAbort(signal, () => worker.terminate());
  return new Promise<Results[Kind] | string>((resolve) => {
    worker.onerror = () => resolve("That didn't work. Check your connection, and try again.");
    worker.onmessage = ({ data }: MessageEvent<Report<Results[Kind]>>) => {
      if ('progress' in data) onProgress?.(data.progress);
      else resolve('result' in data ? data.result : inPageWords(data.refusal));
    };
    worker.postMessage(task);
  }).finally(() => {
    forget();
    worker.terminate();
  });
}
