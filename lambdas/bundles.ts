import { fileURLToPath } from 'node:url';

/** Each is a file in lambdas/entry, and is bundled into a folder of its own. */
export const BUNDLES = [
  'stateless',
  'games',
  'pictures',
  'live',
  'socket',
  'fanout',
  'relay',
  'timer',
  'redeliver',
] as const;
export type Bundle = (typeof BUNDLES)[number];

/** A path in the build's output. This code runs from lambdas/ in a checkout and from dist/ in the package: both are one level down. */
export const built = (path: string): string => fileURLToPath(new URL(`../dist/${path}`, import.meta.url));

export const bundleFolder = (bundle: Bundle): string => built(`functions/${bundle}`);
