import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { App } from 'aws-cdk-lib';
import { Architecture, CfnFunction } from 'aws-cdk-lib/aws-lambda';
import { addStacks } from '../stacks.ts';

/** Writes the API's template and bundles into a folder, with the settings in cdk.json, and returns the template's path. */
export async function synthesiseForSam(outdir: string): Promise<string> {
  const { context } = JSON.parse(await readFile('cdk.json', 'utf8'));
  // The metadata leads SAM to the bundles.
  const app = new App({ outdir, context: { ...context, push: false, 'aws:cdk:enable-asset-metadata': true } });
  const stack = addStacks(app);

  // The bundles are plain JavaScript, and an image of another architecture would need emulation.
  const { name } = process.arch === 'arm64' ? Architecture.ARM_64 : Architecture.X86_64;
  for (const resource of stack.node.findAll().filter(CfnFunction.isCfnFunction)) resource.architectures = [name];

  app.synth();
  return join(outdir, stack.templateFile);
}
