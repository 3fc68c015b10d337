// What SGF's properties mean for a game of gomoku.
import {
  type GameRecord,
  gameRecord,
  gomokuBoard,
  quoted,
  RecordError,
  type RecordOptions,
  sizeNamed,
} from './record.ts';
import { resultNamed } from './result.ts';
import { ruleNamed } from './rule.ts';
import { POINT_LETTERS } from './sgf.ts';
import { mainLines, type Property } from './sgf-trees.ts';

const COLOURS = ['B', 'W'];
const SETUP = ['AB', 'AW', 'AE'];
const WANTED = new Set([...COLOURS, ...SETUP, 'SZ', 'RU', 'RE', 'PB', 'PW']);
/** Up to this size, the point `tt` is a pass. */
const MAX_SIZE_WITH_TT = 19;

export function* readSgf(text: string, options: RecordOptions): Generator<GameRecord> {
  for (const { place, properties } of mainLines(text, WANTED)) {
    const find = (wanted: string): Property | undefined => properties.find(({ name }) => name === wanted);
    const nameIn = (wanted: string): string | null => find(wanted)?.values.find((name) => name.trim()) ?? null;
    const [size, rule] = [find('SZ'), find('RU')];
    const said = {
      size: size && sizeNamed(size.place, size.values[0] ?? ''),
      ...(rule && ruleNamed(rule.place, rule.values[0] ?? '', options)),
    };
    const board = gomokuBoard(place, said, options);
    const recorded = resultNamed(find('RE')?.values[0] ?? '');
    yield gameRecord(board, movesOf(properties, board.size), [nameIn('PB'), nameIn('PW')], recorded);
  }
}

function movesOf(properties: readonly Property[], size: number): GameRecord['moves'] {
  const moves: GameRecord['moves'] = [];
  for (const { name, values, place } of properties) {
    const fault = (cause: string): RecordError => new RecordError(`${place}: ${cause}.`);
    const notAList = (cause: string): RecordError => fault(`${cause}, which a list of moves can't hold`);
    if (SETUP.includes(name) && values.some((value) => value.trim())) throw notAList(`${name} sets up stones`);
    if (!COLOURS.includes(name)) continue;
    const move = `move ${moves.length + 1}`;
    if (name !== COLOURS[moves.length % 2]) {
      throw notAList(moves.length ? `${move} is the second in a row by one colour` : 'white moves first');
    }
    const point = values.join('][').replace(/\s/g, '');
    if (!point || (point === 'tt' && size <= MAX_SIZE_WITH_TT)) throw notAList(`${move} is a pass`);
    if (!/^[a-z]{2}$/i.test(point)) throw fault(`${move} is ${quoted(point)}, not two letters`);
    moves.push([POINT_LETTERS.indexOf(point.charAt(1)), POINT_LETTERS.indexOf(point.charAt(0))]);
  }
  return moves;
}
