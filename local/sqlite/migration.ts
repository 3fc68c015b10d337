// Release 1.0 kept its games in DATA/dynalite, a LevelDB folder. LevelDB rewrites a folder as it opens it, so dynalite
// is only ever given a copy.
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Item, Table } from '../../lambdas/store/table.ts';
import { connectLocally } from '../dynamodb/connect.ts';
import { spawnEngine } from '../dynamodb/engine.ts';
import { hasDamagedBlock, hasZeroedRecords } from '../dynamodb/leveldb.ts';
import { scan } from '../dynamodb/scan.ts';
import { StartError } from '../options.ts';
import { lockFile } from './database.ts';

/** LevelDB's files that hold data: https://github.com/google/leveldb/blob/main/doc/impl.md */
const DATA_FILE = /^(CURRENT|MANIFEST-\d+|\d+\.(log|ldb|sst))$/;

/** How LevelDB's `LOG` notes the records that it skipped while it opened the folder. */
const SKIPPED = /(\d+\.log): dropping \d+ bytes|Ignoring error (.*)/;

/** Puts every item that release 1.0 kept in `data` into `table`, or throws. `scratch` is a folder for the copy. */
export async function migrate(data: string, scratch: string, table: Table): Promise<void> {
  const folder = join(data, 'dynalite');
  if (!existsSync(folder) || (await dataFiles(folder)).length === 0) return;
  const dynalite = findDynalite(folder);
  const copy = join(scratch, 'dynalite');
  await copyAtRest(folder, copy);
  for (const name of await dataFiles(copy)) {
    const isDamaged = name.endsWith('.log') ? hasZeroedRecords : hasDamagedBlock;
    if (/^\d/.test(name) && isDamaged(await readFile(join(copy, name)))) {
      throw damaged(folder, `${name} has a wrong checksum`);
    }
  }
  for await (const items of readAll(dynalite, folder, copy)) await Promise.all(items.map((item) => table.put(item)));
}

/** It is an optional peer, because nothing else that is shipped needs it. */
function findDynalite(folder: string): string {
  try {
    return createRequire(import.meta.url).resolve('dynalite');
  } catch {
    throw new StartError(
      `${folder} has games of release 1.0, and migrating them needs one more package. ` +
        'Run "npm install dynalite@4" where this package is installed, and start again.',
    );
  }
}

const dataFiles = async (folder: string): Promise<string[]> =>
  (await readdir(folder)).filter((name) => DATA_FILE.test(name));

async function copyAtRest(folder: string, copy: string): Promise<void> {
  // A running LevelDB holds an exclusive lock on this file, so this fails if one does, and keeps one from starting.
  const lock = existsSync(join(folder, 'LOCK')) ? lockFile(join(folder, 'LOCK'), 'shared') : undefined;
  try {
    const names = await dataFiles(folder);
    // LevelDB would miss neither: it would start empty, or without the newest games.
    if (!names.includes('CURRENT')) throw damaged(folder, 'CURRENT is missing');
    if (!names.some((name) => name.endsWith('.log'))) throw damaged(folder, 'its .log file is missing');
    await mkdir(copy);
    for (const name of names) await copyFile(join(folder, name), join(copy, name));
  } finally {
    lock?.close();
  }
}

async function* readAll(dynalite: string, folder: string, copy: string): AsyncGenerator<Item[]> {
  const engine = await spawnEngine(dynalite, copy).catch((error: Error) => {
    throw damaged(folder, error.message);
  });
  const dynamo = connectLocally(engine.url);
  try {
    yield* scan(dynamo);
  } catch (error) {
    const reason = (await engine.stop()) ?? String(error);
    // dynalite says no more than this of a folder that LevelDB refused.
    throw damaged(folder, reason === 'Database is closed' ? "LevelDB can't open it" : reason);
  } finally {
    dynamo.client.destroy();
    await engine.stop();
  }
  const [, log, other] = SKIPPED.exec(await readFile(join(copy, 'LOG'), 'utf8')) ?? [];
  if (log || other) throw damaged(folder, other ?? `${log} has records that can't be read`);
}

const damaged = (folder: string, reason: string): StartError =>
  new StartError(
    `Can't migrate the games in ${folder}, which may be damaged (${reason.split('\n')[0]}). Nothing was changed. ` +
      'Restore it from a backup, or move it away to start without its games.',
  );
