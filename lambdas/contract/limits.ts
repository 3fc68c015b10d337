export const MAX_BODY_BYTES = 16 * 1024;
export const MAX_JUDGE_BYTES = 4 * 1024 * 1024;
export const MAX_JUDGE_MOVES = 100_000;
export const MAX_HISTORY_MOVES = 1000;
export const MAX_TURN_SECONDS = 7 * 24 * 60 * 60;
export const DEFAULT_KEEP_SECONDS = 90 * 24 * 60 * 60;
export const MAX_WATCHERS_OF_GAME = 200;
export const MAX_GAMES_OF_SOCKET = 20;
