import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import base from './vitest.config.ts';

/** Started last, one of these would run alone while the other cores have nothing to do. */
const LONGEST = [
  'docs/host',
  'local/restore',
  'local/outages',
  'faults/moto',
  'package/install',
  'openapi/python',
  'local/disk',
  'faults/released',
];

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => Number(!LONGEST.some((name) => moduleId.includes(name)));
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

/** The suites that are slow or need more than Node: `npm run check -- PATH`. */
export default defineConfig({
  test: {
    ...base.test,
    include: ['test/**/*.check.ts'],
    isolate: true,
    maxWorkers: '100%',
    sequence: { sequencer: LongestFirst },
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
