// The names that people give themselves.

const PAGE_NAMES = /^(you|(the)?bot(easy|casual|best)?|your(friend|opponent)|bothsides|(player)?[xo])$/i;

/** A name that could pass for one of the page's own words stands in quotes. */
export const userName = (name: string): string =>
  PAGE_NAMES.test(name.normalize('NFKD').replace(/[^\p{L}\p{N}]/gu, '')) ? `“${name}”` : name;

const MAX_HEADLINE_WIDTH = 14;

/** For a headline, which would otherwise wrap on one player's turn and move the board. Wide letters count double. */
export function clipped(name: string): string {
  let width = 0;
  const fitting = [...name].filter((letter) => {
    width += /[MW@\u{1100}-\u{10ffff}]/u.test(letter) ? 2 : 1;
    return width < MAX_HEADLINE_WIDTH;
  });
  return width > MAX_HEADLINE_WIDTH ? `${fitting.join('')}…` : name;
}

/** Without what a paste can bring and the API refuses. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '');
