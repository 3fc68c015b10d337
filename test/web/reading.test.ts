// What the page makes of links and of its form, which needs no browser.
import { describe, expect, test } from 'vitest';
import { readForm, secondsIn } from '../../web/state/form.ts';
import { fragmentOf, readLink } from '../../web/state/link.ts';
import { layoutOf, View } from '../../web/state/view.ts';
import { userName } from '../../web/words/names.ts';

describe('a link', () => {
  const id = `${'G'.repeat(21)}-`;
  const invite = `_${'i'.repeat(21)}`;
  const read = (ending) => readLink(`https://example.com/ttt${ending.replace('ID', id).replace('INVITE', invite)}`);

  test.each([
    '#game=ID&invite=INVITE',
    '/?from=chat#game=ID&invite=INVITE).',
    '#game=ID&amp;invite=INVITE',
    '#game=ID&amp;amp;invite=INVITEand',
    '/%23game=ID&invite=INVITE',
    '/%23game%3DID%26invite%3DINVITE',
    '#invite=INVITE&game=ID',
  ])('%s invites', (ending) => expect(read(ending)).toEqual({ to: 'game', id, invite, isCut: false }));

  test.each(['&', '&inv', '&invite=', '&invite=_iii', '&amp;'])('that ends in %s is cut', (ending) => {
    expect(read(`#game=ID${ending}`)).toEqual({ to: 'game', id, invite: undefined, isCut: true });
  });

  test.each([
    ['', 'home'],
    ['#new', 'home'],
    ['#gam', 'broken'],
    ['#game=GGG', 'broken'],
    ['#key=abc', 'broken'],
    ['#game=ID.', 'game'],
    ['#record', 'record'],
    ['#league=GGG', 'broken'],
  ])('%j leads to %s', (ending, to) => expect(read(ending).to).toBe(to));

  test.each([
    ['#league=ID).', undefined],
    ['#league=ID&amp;key=abc.', 'abc'],
    ['/%23league%3DID%26key%3Dabc', 'abc'],
    ['#league=ID&ke', ''],
  ])("%s is a league's, with the key %j", (ending, key) => expect(read(ending)).toEqual({ to: 'league', id, key }));
});

test('a link for another device keeps every field, also if all of it has been escaped', () => {
  const leagues = [['L'.repeat(22), { key: 'b'.repeat(40), name: 'A. & B+' }]];
  const link = { to: 'key', key: 'a'.repeat(40), name: 'Tëam & co', createKey: 'a+b&c', leagues };
  const address = `https://example.com/${fragmentOf(link)}`;
  for (const given of [address, encodeURIComponent(address), address.replaceAll('&', '&amp;')]) {
    expect(readLink(given)).toEqual(link);
  }
});

test.each(['#create=a+b/c=', '#create=a%2Bb%2Fc%3D', '/%23create%3Da%252Bb%252Fc%253D'])(
  '%s brings a create key',
  (ending) => expect(readLink(`https://example.com${ending}`)).toEqual({ to: 'create', key: 'a+b/c=' }),
);

describe('the form', () => {
  test('sends "exact" only where a run can be too long', () => {
    const isExact = (preset) => readForm({ preset, exact: 'on' }, 'anyone').given.exact;
    expect([isExact('classic'), isExact('gomoku')]).toEqual([false, true]);
  });

  test.each(Object.entries({ 90: 90, '1:30': 90, '1:00:00': 3600, '5m': 300, '1h 30 min': 5400, '1.5 Hours': 5400 }))(
    'reads %s as %i seconds',
    (text, seconds) => expect(secondsIn(text)).toBe(seconds),
  );

  test.each([
    [{ turnSeconds: '1:75' }, 'local', 'turnSeconds', 'written like 90, 1:30 or 5m'],
    [{ turnSeconds: '0' }, 'local', 'turnSeconds', 'from 1 second to 7 days'],
    [{ seconds: '5 months' }, 'local', 'seconds', 'Time each must be'],
    [{ increment: '2' }, 'local', 'seconds', 'needs a Time each'],
    [{ size: '' }, 'local', 'size', 'Size must be a whole number from 2 to 10000.'],
    [{ inARow: '5' }, 'local', 'inARow', 'In a row to win must be a whole number from 3 to 4'],
    [{ preset: 'vast' }, 'bot', 'preset', 'Choose a smaller one.'],
    [{ size: '10,000' }, 'bot', 'size', 'the bot plays on boards up to 32×32'],
  ])('refuses %j for %s, and says why', (fields, opponent, field, words) => {
    const refusal = expect.objectContaining({ field, message: expect.stringContaining(words) });
    expect(readForm({ preset: 'custom', size: '4', ...fields }, opponent)).toEqual(refusal);
  });

  test('gives only a clocked invite a time to lapse', () => {
    const wait = (turnSeconds, opponent) => readForm({ preset: 'classic', turnSeconds }, opponent).given.waitSeconds;
    expect([wait('30', 'invite'), wait('1d', 'invite'), wait('', 'invite'), wait('30', 'bot')]).toEqual([
      600,
      86_400,
      undefined,
      undefined,
    ]);
  });
});

test('at any width, the view is no larger than the board', () => {
  for (let size = 2; size <= 60; size++) {
    for (let rems = 0; rems < 100; rems++) expect(layoutOf(size, rems).span).toBeLessThanOrEqual(size);
  }
});

test('a view stays on its board through any change of width, also to none', () => {
  const view = new View(15);
  for (const rems of [10, 0, 40, 0, 10, 40]) {
    view.fit(rems);
    expect(view.corner.row + view.span).toBeLessThanOrEqual(15);
    view.jumpTo({ row: 14, col: 14 }, false);
  }
});

test('on the narrowest phone, any board up to 32×32 can be zoomed out until it is whole', () => {
  for (let size = 2; size <= 32; size++) expect(layoutOf(size, 18, 1000).span).toBe(size);
  expect(layoutOf(10_000, 18, 1000).span).toBe(32);
});

test.each(['The bot', 'the  BOT', 'The bot (best)', 'Ｔhe bot.', 'You', 'Your friend', 'X', 'Player O'])(
  'the name %j stands in quotes',
  (name) => expect(userName(name)).toBe(`“${name}”`),
);

test.each(['Abbot', 'Youssef', 'Bo'])('the name %j stands as it is', (name) => expect(userName(name)).toBe(name));
