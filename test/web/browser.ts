import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { startServer } from '../../local/server.ts';

/** Long, because the machine may be busy. Nothing waits for it unless it fails. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS });

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };
/** The desktop at 200%. */
export const ZOOMED = { viewport: { width: 640, height: 400 }, deviceScaleFactor: 2 };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** A name for the loopback address that the browser doesn't count as secure, as on a home network. */
export const LAN_HOST = 'tictactoe.test';

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
];

export function onPath(program) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  if (!path) throw new Error(`These checks need \`${program}\` on PATH.`);
  return path;
}

/** What Chromium logs when a check cuts the network. */
export const OFFLINE = [/ERR_INTERNET_DISCONNECTED/, /ERR_FAILED/];
/** What it logs when a check stops the server. The words depend on how far a request or a socket's handshake had come. */
export const SERVER_STOPPED = [
  /ERR_CONNECTION_(REFUSED|RESET|CLOSED)/,
  /ERR_(EMPTY_RESPONSE|SOCKET_NOT_CONNECTED)/,
  /Connection closed before receiving a handshake response/,
];

const servers = [];

/** A local server. It outlives the browser, which would otherwise log its going. */
export async function serve(options) {
  const server = await startServer(options);
  servers.push(server);
  return server.url;
}

/** Chromium for the tests of one file. Returns a function that makes a person, with a browser profile of their own. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: onPath('chromium'), args: FLAGS });
  });
  afterAll(async () => {
    await browser?.close();
    await Promise.all(servers.splice(0).map((server) => server.close()));
  });

  /** The test fails on any error in the console that `expected` doesn't match. */
  return async ({ expected = [], ...options } = {}) => {
    const context = await browser.newContext({ ...DESKTOP, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const errors = [];
    context.on('weberror', (event) => errors.push(event.error().stack));
    context.on('console', (message) => {
      if (message.type() === 'error') errors.push(`${message.text()} ${message.location().url}`);
    });
    onTestFinished(async () => {
      await context.close();
      expect(errors.filter((error) => !expected.some((pattern) => pattern.test(error)))).toEqual([]);
    });
    return tabOf(context);
  };
}

/** What a person does and sees in one tab. Rows and columns count from 1 at the top left, as ARIA's do. */
async function tabOf(context) {
  const page = await context.newPage();
  const cell = (row, col) => page.locator(`main > .game [aria-rowindex="${row}"] > [aria-colindex="${col}"]`);
  const button = (name) => page.getByRole('button', { name: new RegExp(`^${name}`) });
  const field = (label) => page.getByLabel(label, { exact: true });
  const labels = (selector) => page.locator(selector).evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  const tab = {
    page,
    context,
    cell,
    button,
    field,
    notice: () => page.locator('#notice').textContent(),
    games: () => page.locator('.yours > ul a').allInnerTexts(),
    labels,
    stored: async (name) => JSON.parse(await page.evaluate((key) => localStorage.getItem(key), `tictactoe:${name}`)),
    follow: (name) => page.getByRole('link', { name }).click(),
    anotherTab: () => tabOf(context),
    press: (name) => button(name).click(),
    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    headline: (name) => page.getByRole('heading', { level: 1, name, exact: true }).waitFor(),
    link: () => page.locator('.share input').first().inputValue(),
    id: () => new URLSearchParams(new URL(page.url()).hash.slice(1)).get('game'),
    /** The cells in view, one string a row. A move that is not confirmed is in lower case. */
    async board() {
      const cells = await labels('[role=gridcell]');
      const marks = cells.map((label) => (label.includes('sending') ? label[0].toLowerCase() : label[0]));
      return marks
        .join('')
        .replaceAll('E', '.')
        .match(new RegExp(`.{${Math.sqrt(cells.length)}}`, 'g'));
    },
    /** Fills the form's fields by their labels. `Board` is a preset's name. */
    async fill({ Board, ...fields }) {
      const preset = Board ?? (fields.Size && 'Custom');
      if (preset) await page.getByRole('radio', { name: preset }).check();
      for (const [label, value] of Object.entries(fields)) {
        if (!(await field(label).isVisible())) await page.getByText('Options').click();
        await field(label).fill(String(value));
      }
    },
    async start(url, opponent, fields = {}) {
      await page.goto(url);
      await tab.fill(fields);
      await tab.press(opponent);
      await page.locator('.game').waitFor();
    },
    /** Waits for the turn, plays, and waits until the move is confirmed. */
    async play(row, col) {
      await page.locator('.game .board:not([data-turn=""])').waitFor();
      await cell(row, col).click();
      await eventually(() => cell(row, col).getAttribute('aria-label')).toMatch(/^[XO], (?!sending)/);
    },
  };
  return tab;
}

/** Holds these requests back until the function that it returns is called. */
export async function hold(tab, pattern) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await tab.page.route(pattern, (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}

/** The server gets these requests, and the page gets no answer. */
export const loseReplies = (tab, pattern) =>
  tab.page.route(pattern, async (route) => {
    // The page may be gone before the request is done.
    await route
      .fetch()
      .then(() => route.abort())
      .catch(() => {});
  });
