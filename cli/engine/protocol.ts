// Gomocup's protocol. A cell is `x,y`, the column first, from 0. On the board here, the engine is always player 1.
import { cellOf, type Grid, gridAfter, type Square, squareOf } from '../../core/bot/grid.ts';
import { isOnBoard, type Player } from '../../core/rules/board.ts';
import { MAX_BOT_SIZE } from '../../core/rules/options.ts';
import manifest from '../../package.json' with { type: 'json' };
import { TimedPlayer } from './timed-player.ts';

const IN_A_ROW = 5;
const ENGINE = 1;
const OPPONENT = 2;

/** Answered as `ERROR`. The command has changed nothing. */
class Refusal extends Error {}

export class Engine {
  readonly #player = new TimedPlayer();
  #grid: Grid | undefined;
  #rule = 0;
  /** The lines since `BOARD`, until `DONE` comes. */
  #listed: string[] | undefined;

  /** Nothing, for a line that takes no answer. */
  answerTo(line: string): string | undefined {
    const [word = '', ...rest] = line.trim().split(/\s+/);
    if (!word) return undefined;
    try {
      return this.#listed ? this.#list(this.#listed, line.trim()) : this.#runCommand(word.toUpperCase(), rest);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return `ERROR ${error.message}`;
    }
  }

  #runCommand(command: string, words: readonly string[]): string | undefined {
    const argument = words.join('');
    switch (command) {
      case 'START':
      case 'RESTART':
        this.#grid = emptyGrid(command === 'START' ? sizeIn(words.join(' ')) : this.#started().size);
        this.#player.startGame();
        return 'OK';
      case 'TAKEBACK': {
        const { marks } = this.#started();
        const square = squareIn(this.#started(), argument);
        if (!marks[square]) throw new Refusal('that cell is empty');
        marks[square] = 0;
        return 'OK';
      }
      case 'BEGIN':
        return this.#reply(this.#started());
      case 'TURN':
        return this.#reply(withMark(this.#started(), argument, OPPONENT));
      case 'BOARD':
        this.#listed = [];
        return undefined;
      case 'INFO':
        this.#learn(words[0]?.toLowerCase() ?? '', Number(words[1]));
        return undefined;
      case 'ABOUT':
        return `name="${manifest.name}", version="${manifest.version}"`;
      default:
        return 'UNKNOWN';
    }
  }

  #learn(key: string, value: number): void {
    if (key === 'rule') this.#rule = value;
    else if (Number.isFinite(value)) this.#player.learn(key, value);
  }

  #list(listed: string[], line: string): string | undefined {
    if (line.toUpperCase() !== 'DONE') {
      listed.push(line.replace(/\s/g, ''));
      return undefined;
    }
    this.#listed = undefined;
    let grid = emptyGrid(this.#started().size);
    for (const entry of listed) {
      const [, cell, owner] = /^(.*),([12])$/.exec(entry) ?? [];
      if (!cell) throw new Refusal('each line of a board is x,y,1 or x,y,2');
      grid = withMark(grid, cell, owner === '1' ? ENGINE : OPPONENT);
    }
    return this.#reply(grid);
  }

  #reply(grid: Grid): string {
    if (this.#rule !== 0 && this.#rule !== 1)
      throw new Refusal('only rule 0, five or more, and rule 1, exactly five, are played');
    if (this.#player.lacksMemory) throw new Refusal('max_memory is less than this engine needs');
    if (!grid.marks.includes(0)) throw new Refusal('the board is full');
    const square = this.#player.move({ ...grid, exact: this.#rule === 1 }, ENGINE);
    grid.marks[square] = ENGINE;
    this.#grid = grid;
    const { row, col } = cellOf(grid.size, square);
    return `${col},${row}`;
  }

  #started(): Grid {
    if (!this.#grid) throw new Refusal('send START first');
    return this.#grid;
  }
}

/** Some managers give both sides, as in `start 15 15`. */
function sizeIn(text: string): number {
  const [width, ...rest] = text.split(/[ ,]+/).map(Number);
  if (rest.length > 1 || rest.some((height) => height !== width)) throw new Refusal('the board must be square');
  return width ?? 0;
}

function emptyGrid(size: number): Grid {
  if (!Number.isInteger(size) || size < IN_A_ROW || size > MAX_BOT_SIZE) {
    throw new Refusal(`the size must be from ${IN_A_ROW} to ${MAX_BOT_SIZE}`);
  }
  return gridAfter({ size, inARow: IN_A_ROW, exact: false }, []);
}

function squareIn({ size }: Grid, text: string): Square {
  const [, x, y] = /^(\d+),(\d+)$/.exec(text) ?? [];
  const cell = { row: Number(y), col: Number(x) };
  if (!isOnBoard(size, cell)) throw new Refusal(`a cell is x,y, each from 0 to ${size - 1}`);
  return squareOf(size, cell);
}

function withMark(grid: Grid, cell: string, player: Player): Grid {
  const square = squareIn(grid, cell);
  if (grid.marks[square]) throw new Refusal(`${cell} is taken`);
  return { ...grid, marks: grid.marks.with(square, player) };
}
