// Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to the system's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { listen } from '../../local/listen.ts';
import { eventually, LAN_HOST, onPath } from './browser.ts';

/** Every host but the page's goes to a proxy that refuses it. */
const preferences = (port) => ({
  'network.dns.localDomains': LAN_HOST,
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': port,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': port,
  'network.proxy.no_proxies_on': LAN_HOST,
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
  'network.trr.mode': 5,
  'network.dns.native_https_query': false,
  'network.dns.disablePrefetch': true,
  'network.connectivity-service.enabled': false,
  'network.captive-portal-service.enabled': false,
  'dom.security.https_first': false,
});

/** Firefox for one test. Returns the errors that pages log, and a function that makes a person with storage of their own. */
export async function startFirefox() {
  const proxy = await listen(
    createServer((_, response) => response.writeHead(403).end()),
    '127.0.0.1',
    0,
  );
  const profile = mkdtempSync(join(tmpdir(), 'firefox-'));
  const settings = Object.entries(preferences(Number(new URL(proxy.url).port)));
  writeFileSync(
    join(profile, 'user.js'),
    settings.map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`).join('\n'),
  );
  const flags = ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port=0', 'about:blank'];
  const firefox = spawn(onPath('firefox-esr'), flags, {
    env: { ...process.env, HOME: profile },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(firefox, 'exit');
  onTestFinished(async () => {
    firefox.kill();
    await exited;
    await proxy.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  });

  let output = '';
  firefox.stderr.on('data', (text) => {
    output += text;
  });
  await eventually(() => output).toMatch(/ws:\S+\s/);
  const socket = new WebSocket(`${output.match(/ws:\S+/)[0]}/session`);
  await once(socket, 'open');

  const answers = [];
  const errors = [];
  socket.on('error', () => {});
  socket.on('message', (data) => {
    const message = JSON.parse(data);
    if (message.params?.level === 'error') errors.push(message.params.text);
    answers[message.id]?.(message);
  });
  async function send(method, params) {
    const answer = await new Promise((resolve) =>
      socket.send(JSON.stringify({ id: answers.push(resolve) - 1, method, params })),
    );
    if (answer.error) throw new Error(`${method}: ${answer.message}`);
    return answer.result;
  }
  await send('session.new', { capabilities: {} });
  await send('session.subscribe', { events: ['log.entryAdded'] });
  return { errors, person: () => personOf(send) };
}

async function personOf(send) {
  const { userContext } = await send('browser.createUserContext', {});
  const { context } = await send('browsingContext.create', { type: 'window', userContext });
  const evaluate = async (expression) =>
    (await send('script.evaluate', { expression, target: { context }, awaitPromise: false })).result;
  const value = async (expression) => (await evaluate(expression))?.value;
  const perform = (source) => send('input.performActions', { context, actions: [{ id: source.type, ...source }] });
  return {
    value,
    activate: () => send('browsingContext.activate', { context }),
    open: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    sees: (text) => eventually(() => value('document.body.innerText')).toContain(text),
    /** Clicks the button whose name has this text. */
    async press(name) {
      const button = `[...document.querySelectorAll('button')].find((each) => each.checkVisibility() && (each.ariaLabel ?? each.textContent).includes(${JSON.stringify(name)}))`;
      await eventually(() => value(`(${button}.scrollIntoView({ block: 'center' }), true)`)).toBe(true);
      const origin = { type: 'element', element: { sharedId: (await evaluate(button)).sharedId } };
      const click = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      await perform({ type: 'pointer', actions: [{ type: 'pointerMove', x: 0, y: 0, origin }, ...click] });
    },
    type: (...keys) =>
      perform({
        type: 'key',
        actions: keys.flatMap((key) => ['keyDown', 'keyUp'].map((type) => ({ type, value: key }))),
      }),
    screenshot: async () => Buffer.from((await send('browsingContext.captureScreenshot', { context })).data, 'base64'),
  };
}
