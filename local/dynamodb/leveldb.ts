// LevelDB, under dynalite, loses data without a word when a checksum is wrong. These check its files by the published formats.

// LevelDB's table file: https://github.com/google/leveldb/blob/main/doc/table_format.md
const TABLE = { footerBytes: 48, magic: 0xdb4775248b80fb57n, crcBytes: 4, crcMask: 0xa282ead8 };

// LevelDB's log: https://github.com/google/leveldb/blob/main/doc/log_format.md
const RECORD = { blockBytes: 32_768, headerBytes: 7, length: 4, type: 6 };

const CRC_32C = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0x82f63b78 : crc >>> 1;
  return crc;
});

/** Up to its footer, a table file is a run of blocks that each end in their CRC. LevelDB reads them unchecked. */
export function hasDamagedBlock(file: Buffer): boolean {
  const footer = file.length - TABLE.footerBytes;
  // A crash leaves unfinished files, which LevelDB ignores. If it needs one that has no footer, it fails by itself.
  if (footer < 0 || file.readBigUInt64LE(file.length - 8) !== TABLE.magic) return false;

  /** The first place past `after` where the block that begins at `start` can end. It saves decompressing the index. */
  function endOfBlock(start: number, after: number): number | undefined {
    let crc = ~0;
    for (let at = start; at < footer - TABLE.crcBytes; at++) {
      crc = (CRC_32C[(crc ^ file.readUInt8(at)) & 0xff] ?? 0) ^ (crc >>> 8);
      const masked = (((~crc >>> 15) | (~crc << 17)) + TABLE.crcMask) >>> 0;
      const end = at + 1 + TABLE.crcBytes;
      if (end > after && masked === file.readUInt32LE(at + 1)) return end;
    }
    return undefined;
  }

  let start = 0;
  let end = 0;
  while (end < footer) {
    const next = endOfBlock(end, end);
    // Four bytes can look like a CRC by chance, and then the block before goes on.
    const found = next ?? endOfBlock(start, end);
    if (found === undefined) return true;
    start = next === undefined ? start : end;
    end = found;
  }
  return false;
}

/** LevelDB notes a log record whose CRC is wrong, but takes zeros for padding, and skips the rest of their block. */
export function hasZeroedRecords(log: Buffer): boolean {
  for (let block = 0; block < log.length; block += RECORD.blockBytes) {
    const last = Math.min(block + RECORD.blockBytes, log.length) - RECORD.headerBytes;
    for (let at = block; at <= last; at += RECORD.headerBytes + log.readUInt16LE(at + RECORD.length)) {
      // Zeros to the very end are what a power cut leaves.
      if (log[at + RECORD.type] === 0) return log.subarray(at).some((byte) => byte !== 0);
    }
  }
  return false;
}
