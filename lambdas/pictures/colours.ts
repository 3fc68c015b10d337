import { mix } from './canvas.ts';

// The web page's light theme, from web/base.css.
export const PAPER = 0xf6f3ec;
export const CARD = 0xfffefb;
export const RULE = 0xddd7c9;
export const OUTLINE = 0x8b8577;
export const FAINT = 0x625e57;
export const TONES = { 1: 0xb93512, 2: 0x155bbd } as const;

export const SHADOW = mix(PAPER, RULE, 0.55);

/** Behind the last move. */
export const TINTS = { 1: mix(CARD, TONES[1], 0.14), 2: mix(CARD, TONES[2], 0.14) } as const;
