// The package's `records` entry.
export { readRecords } from './read.ts';
export { type GameRecord, RecordError, type Recorded, type RecordOptions } from './record.ts';
