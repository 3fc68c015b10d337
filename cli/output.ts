// Standard output, for every command. Output that was lost is a failure, whatever else went well.
import { fstatSync, writeFileSync } from 'node:fs';

export function watchOutput(): void {
  // Node's own stream for a file doesn't notice when a disk that is nearly full takes only a part.
  if (fstatSync(1).isFile()) process.stdout._write = writeWhole;
  let isLost = false;
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early.
    if (error.code === 'EPIPE' || isLost) return;
    isLost = true;
    console.error(`The output could not be written: ${error.message}`);
  });
  process.on('exit', () => {
    if (isLost) process.exitCode = 1;
  });
}

function writeWhole(chunk: Buffer, _: BufferEncoding, done: (error?: Error) => void): void {
  try {
    writeFileSync(1, chunk);
  } catch (error) {
    done(error as Error);
    return;
  }
  done();
}

/** Writes the pieces as they are made, in batches of at least this many characters. It stops if nobody can get them. */
export async function print(pieces: Iterable<string>, batchSize: number): Promise<void> {
  const write = (text: string): Promise<boolean> =>
    new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
  let batch = '';
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < batchSize) continue;
    if (!(await write(batch))) return;
    batch = '';
  }
  if (batch) await write(batch);
}
