// SQLite through libsql, whose rough edges stay in this file.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type Database from 'libsql';
import { UnavailableError, UnreadableItemError } from '../../lambdas/store/table.ts';

/** Loaded on first use, so that the commands which need no database load no native code. */
const libsql = (): typeof Database => createRequire(import.meta.url)('libsql');

type Arguments = readonly (string | number | null)[];

/**
 * One database, known to SQL as `data`. Select stored text as a BLOB: libsql aborts the process on text that is not UTF-8.
 * A call throws `UnreadableItemError` if the file is damaged, and `UnavailableError` if it may work later.
 */
export interface Sqlite {
  /** What messages call it. */
  readonly name: string;
  exec(sql: string): void;
  /** The number of rows changed. */
  run(sql: string, parameters: Arguments): number;
  /** The first column of the first row. */
  value(sql: string, parameters: Arguments): unknown;
  rows(sql: string, parameters: Arguments): unknown[][];
  /** All of `work` is committed, or none. */
  atomically(work: () => void): void;
  close(): void;
}

// Primary result codes: https://sqlite.org/rescode.html
const CODES = { busy: 5, noMemory: 7, readOnly: 8, io: 10, corrupt: 11, full: 13, cantOpen: 14, notADatabase: 26 };
const DAMAGED = [CODES.corrupt, CODES.notADatabase];
const PASSING = [CODES.busy, CODES.noMemory, CODES.readOnly, CODES.io, CODES.full, CODES.cantOpen];

const codeOf = (error: unknown): number => (error instanceof libsql().SqliteError ? (error.rawCode ?? 0) & 0xff : 0);

/** Whether a call failed because another connection, in any process, has locked the file. */
export const isLocked = (error: unknown): boolean => error instanceof Error && codeOf(error.cause) === CODES.busy;

/** A path as SQL names it. It is in the SQL, because a prepared statement would keep the connection alive. */
export const quotedUri = (file: string, query = ''): string =>
  `'${`${pathToFileURL(file)}${query}`.replaceAll("'", '%27')}'`;

/**
 * Opens a file, or without one a database in memory. `mode` is SQLite's: read-only, read-write, or also create.
 * To share a file with a log, SQLite needs room for a third file, the log's index. A reader that doesn't share takes no
 * lock, so its caller must hold the folder's.
 */
export function openSqlite(file?: string, mode: 'ro' | 'rw' | 'rwc' = 'rw', isShared = false): Sqlite {
  const name = file ?? 'the table in memory';
  // libsql's `close` leaves the file open until every statement has been garbage-collected. DETACH closes it at once.
  const connection = new (libsql())(':memory:');
  const statements = new Map<string, Database.Statement>();
  let isOpen = true;

  function attempt<Result>(call: () => Result): Result {
    if (!isOpen) throw new UnavailableError(`${name} is closed.`);
    try {
      return call();
    } catch (cause) {
      // After a failure libsql doesn't reset a statement, which would then ignore its next parameters.
      statements.clear();
      const reason = cause instanceof Error ? cause.message : cause;
      if (DAMAGED.includes(codeOf(cause))) throw new UnreadableItemError(`${name} is damaged (${reason}).`, { cause });
      if (PASSING.includes(codeOf(cause))) throw new UnavailableError(`${name}: ${reason}`, { cause });
      throw cause;
    }
  }

  function prepared(sql: string): Database.Statement {
    let statement = statements.get(sql);
    if (!statement) {
      statement = connection.prepare(sql);
      if (statement.reader) statement.raw();
      statements.set(sql, statement);
    }
    return statement;
  }

  const exec = (sql: string): void => void attempt(() => connection.exec(sql));

  try {
    if (!isShared) exec('PRAGMA locking_mode = EXCLUSIVE');
    const unlocked = mode === 'ro' && !isShared ? `&vfs=${process.platform === 'win32' ? 'win32' : 'unix'}-none` : '';
    exec(`ATTACH ${file === undefined ? "':memory:'" : quotedUri(file, `?mode=${mode}${unlocked}`)} AS data`);
  } catch (error) {
    connection.close();
    throw error;
  }

  return {
    name,
    exec,
    run: (sql, parameters) => attempt(() => prepared(sql).run(parameters).changes),
    value(sql, parameters) {
      const row = attempt(() => prepared(sql).get(parameters));
      return Array.isArray(row) ? row[0] : undefined;
    },
    rows: (sql, parameters) => attempt(() => prepared(sql).all(parameters)).filter(Array.isArray),
    atomically(work) {
      exec('BEGIN');
      try {
        work();
        exec('COMMIT');
      } finally {
        // SQLite rolls back by itself after some failures, and libsql's `transaction` then hides their cause.
        if (connection.inTransaction) exec('ROLLBACK');
      }
    },
    close() {
      if (!isOpen) return;
      isOpen = false;
      if (connection.inTransaction) connection.exec('ROLLBACK');
      connection.exec('DETACH data');
      connection.close();
    },
  };
}

/**
 * Holds the operating system's lock on an empty file, which Node can't do itself, until `close` or the process's end.
 * Nothing is written. A shared lock gives way only to an exclusive one.
 */
export function lockFile(file: string, kind: 'exclusive' | 'shared'): Pick<Sqlite, 'close'> {
  const lock = kind === 'exclusive' ? openSqlite(file, 'rwc') : openSqlite(file, 'ro', true);
  try {
    lock.exec(
      kind === 'exclusive' ? 'PRAGMA data.journal_mode = MEMORY; BEGIN EXCLUSIVE' : 'BEGIN; PRAGMA data.user_version',
    );
    return lock;
  } catch (error) {
    lock.close();
    throw error;
  }
}

/** The same, or nothing if another connection has the lock. */
export function tryLock(...lock: Parameters<typeof lockFile>): Pick<Sqlite, 'close'> | undefined {
  try {
    return lockFile(...lock);
  } catch (error) {
    if (isLocked(error)) return undefined;
    throw error;
  }
}
