// The first process of the rehearsal's namespaces.
import { budget } from './budget.ts';
import { cdk, startEmulator } from './emulator.ts';
import { firstDeployment } from './first-deployment.ts';
import { step } from './step.ts';
import { upgrade } from './upgrade.ts';

// The input ends when the rehearsal is interrupted.
process.stdin.on('end', () => process.exit(1)).resume();

const [folder = '', previous = ''] = process.argv.slice(2);
const emulator = await step('start the emulator', () => startEmulator(folder));
try {
  await step('cdk bootstrap', () => cdk(folder, 'bootstrap', 'aws://000000000000/us-east-1'));
  await budget(emulator);
  await firstDeployment(emulator);
  await upgrade(emulator, previous);
  console.log('The rehearsal passed. It ran on an emulator, which is not AWS.');
  process.exit(0);
} catch (error) {
  console.error([error instanceof Error ? error.message : error, ...emulator.errors()].join('\n'));
  process.exit(1);
}
