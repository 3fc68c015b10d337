// Dollars, on demand in us-east-1, with no free tier.
const MILLION = 1e6;
const GIB = 2 ** 30;

export const PRICES = {
  /** For each 512 KB of its body. */
  httpRequest: 1 / MILLION,
  /** For each 32 KB, in either direction. */
  socketMessage: 1 / MILLION,
  socketMinute: 0.25 / MILLION,
  call: 0.2 / MILLION,
  /** On Arm. */
  gigabyteSecond: 0.0000133334,
  writeUnit: 0.625 / MILLION,
  readUnit: 0.125 / MILLION,
  byteSent: 0.09 / GIB,
  /** Taking it in, and keeping it for a month. */
  byteLogged: 0.53 / GIB,
  event: 1 / MILLION,
  webhookPost: 0.2 / MILLION,
  queueRequest: 0.4 / MILLION,
  schedule: 1 / MILLION,
} as const;

/** A line of the access log, with CloudWatch's own 26 bytes. */
export const ACCESS_LINE = 320 * PRICES.byteLogged;

/** The gateway closes a socket after two hours, and nobody is told how long it lasted. */
export const SOCKET = 120 * PRICES.socketMinute;

/** With the headers, or the frame, that go with it. */
export const priceOfSending = (bytes: number): number => (bytes + 400) * PRICES.byteSent;
