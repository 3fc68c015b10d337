import { type ConversionConfig, type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';
import * as answers from '../../core/contract/answers.ts';
import {
  ClockRequest,
  CreateRequest,
  HintRequest,
  JoinRequest,
  JudgeRequest,
  LeagueChange,
  ListedMove,
  MemberChange,
  MoveObject,
  MovePair,
  MoveRequest,
  RematchRequest,
} from '../../core/contract/requests.ts';
import { MAX_WHOLE_SIZE } from '../../core/rules/board.ts';
import { ENDINGS } from '../../core/rules/game.ts';
import { LEVELS, MAX_BOT_SIZE, ONLY_WITH, OPPONENTS } from '../../core/rules/options.ts';

const { described: _, EVENT_SOURCE: __, EVENT_TYPES, UNRATED, ...EXPORTED } = answers;

/** Generated clients name their types after the schemas, so a released name stays. */
const ANSWERS = Object.fromEntries(
  Object.entries(EXPORTED).map(([name, schema]) => [schema === answers.GameWithSeats ? 'SeatedGame' : name, schema]),
);
const REQUESTS = {
  JudgeRequest,
  CreateRequest,
  MoveRequest,
  JoinRequest,
  HintRequest,
  RematchRequest,
  LeagueChange,
  MemberChange,
  ClockRequest,
  ListedMove,
  MovePair,
  MoveObject,
};
const NAMED: Record<string, v.GenericSchema> = { ...REQUESTS, ...ANSWERS };

/** Answers may gain such values, and a client generated with a closed enum would then fail on them. */
const GROWING: readonly unknown[] = [ENDINGS, LEVELS, OPPONENTS, EVENT_TYPES, UNRATED];

const when = (condition: object, requirement: object): object => ({ anyOf: [{ not: condition }, requirement] });
const has = (name: string, schema: object): object => ({ properties: { [name]: schema }, required: [name] });
const given = (name: string): object => has(name, { not: { type: 'null' } });

const among = (names: readonly string[]): object =>
  has('opponent', names.length === 1 ? { const: names[0] } : { enum: names });
const upToSize = (maximum: number): object => ({ properties: { size: { maximum } } });

/** `local` is the default, so where it is allowed, `opponent` may be left out. */
const withOneOf = (opponents: readonly string[]): object =>
  opponents.includes('local')
    ? { not: among(OPPONENTS.filter((each) => !opponents.includes(each))) }
    : among(opponents);

/** What the rules check across a create's fields, except `inARow`: JSON Schema can't compare it with `size`. */
const ACROSS_FIELDS = Object.fromEntries([
  ...ONLY_WITH.map(([name, opponents]) =>
    name === 'opening'
      ? [
          'moves',
          when(has('moves', { type: 'array', minItems: 1 }), {
            allOf: [upToSize(MAX_WHOLE_SIZE), withOneOf(opponents)],
          }),
        ]
      : [name, when(given(name), withOneOf(opponents))],
  ),
  ['opponent', when(among(['bot']), upToSize(MAX_BOT_SIZE))],
]);

const pathTo = (name: string): string => `#/components/schemas/${name}`;
const refTo = (name: string): JsonSchema => ({ $ref: pathTo(name) });

function convert(schema: v.GenericSchema, isAnswer: boolean): JsonSchema {
  const config: ConversionConfig = {
    target: 'draft-2020-12',
    typeMode: 'input',
    definitions: NAMED,
    // Each comes with metadata that says the same in JSON Schema's words.
    ignoreActions: ['check'],
    overrideRef: ({ referenceId }) => pathTo(referenceId),
    overrideSchema: ({ valibotSchema, jsonSchema }) => {
      // The converter counts the optional third item as required, and generators want `items` to type a list by.
      if (valibotSchema === ListedMove) return { anyOf: ['MovePair', 'MoveObject'].map(refTo) };
      if (valibotSchema === MovePair) return { ...jsonSchema, items: { type: 'integer' }, minItems: 2, maxItems: 3 };
      if (!isAnswer || !('options' in valibotSchema) || !GROWING.includes(valibotSchema.options)) return undefined;
      return {
        type: 'string',
        description: `One of ${jsonSchema.enum?.map((name) => `\`${name}\``).join(', ')}. More may be added.`,
      };
    },
  };
  return toJsonSchema(schema, config);
}

/** A schema for use in an operation: a reference if it has a name. */
export function schemaFor(schema: v.GenericSchema): JsonSchema {
  const { $schema, $defs, ...converted } = convert(schema, false);
  return converted;
}

export function componentSchemas(): Record<string, object> {
  const entries = Object.entries(NAMED).map(([name, schema]) => {
    const definition = convert(schema, name in ANSWERS).$defs?.[name];
    return [
      name,
      Object.assign({}, definition, { dependentSchemas: schema === CreateRequest ? ACROSS_FIELDS : undefined }),
    ];
  });
  return Object.fromEntries(entries);
}
