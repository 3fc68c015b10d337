import { App } from 'aws-cdk-lib';
import { OptionError } from './constructs/options.ts';
import { addStacks } from './stacks.ts';

try {
  addStacks(new App());
} catch (error) {
  if (!(error instanceof OptionError)) throw error;
  console.error(error.message);
  process.exit(1);
}
