// SQLite drops the commits after a wrong checksum without a word. This reads the log by its published format:
// https://sqlite.org/fileformat2.html#walformat
const LOG = { headerBytes: 32, magic: 0x377f0682, pageSize: 8, salts: 16, checksum: 24 };
const FRAME = { headerBytes: 24, commit: 4, salts: 8, checksum: 16 };

/** A crash can tear only the last commit. If more than one lies past the first wrong checksum, confirmed ones do. */
export function hasLostCommits(log: Buffer): boolean {
  if (log.length <= LOG.headerBytes) return false;
  const magic = log.readUInt32BE(0);
  const word = (at: number): number => (magic & 1 ? log.readUInt32BE(at) : log.readUInt32LE(at));
  let first = 0;
  let second = 0;
  const add = (from: number, length: number): void => {
    for (let at = from; at < from + length; at += 8) {
      first = (first + word(at) + second) >>> 0;
      second = (second + word(at + 4) + first) >>> 0;
    }
  };
  const matches = (at: number): boolean => first === log.readUInt32BE(at) && second === log.readUInt32BE(at + 4);

  add(0, LOG.checksum);
  if ((magic & ~1) !== LOG.magic || !matches(LOG.checksum)) return true;

  const pageBytes = log.readUInt32BE(LOG.pageSize);
  const frameBytes = FRAME.headerBytes + pageBytes;
  let isValid = true;
  let lostCommits = 0;
  for (let at = LOG.headerBytes; at + frameBytes <= log.length; at += frameBytes) {
    // The file is reused, and frames with other salts are left from an earlier round.
    const isCurrent = log.readBigUInt64BE(at + FRAME.salts) === log.readBigUInt64BE(LOG.salts);
    add(at, FRAME.salts);
    add(at + FRAME.headerBytes, pageBytes);
    isValid &&= isCurrent && matches(at + FRAME.checksum);
    if (!isValid && isCurrent && log.readUInt32BE(at + FRAME.commit) > 0) lostCommits++;
  }
  return lostCommits > 1;
}
