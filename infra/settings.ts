import * as v from 'valibot';
import { KEEP_DAYS, KeepDays } from '../core/contract/keep-days.ts';
import { EMAIL, LOG_DAYS, OptionError, refuse } from './constructs/options.ts';

// `-c name=value` gives text, and cdk.json gives JSON, so each setting takes both.
const text = v.pipe(v.string(), v.trim());
const word = v.pipe(text, v.toLowerCase());
const positive = v.pipe(v.union([v.number(), v.pipe(text, v.decimal(), v.toNumber())]), v.gtValue(0));
const matching = (pattern: RegExp) => v.pipe(text, v.regex(pattern));
const setting = <Schema extends v.GenericSchema>(schema: Schema, expected: string) =>
  v.optional(v.message(schema, expected));
const whole = setting(v.pipe(positive, v.integer()), 'a whole number above 0');
const flag = setting(
  v.union([
    v.boolean(),
    v.pipe(
      word,
      v.picklist(['true', 'false']),
      v.transform((on) => on === 'true'),
    ),
  ]),
  'true or false',
);
const forever = v.pipe(word, v.literal('forever'));

const Settings = v.object({
  stackName: setting(matching(/^[a-z][a-z\d-]{0,99}$/i), 'up to 100 letters, digits and hyphens, the first a letter'),
  push: flag,
  events: flag,
  eventBusArn: setting(matching(/^arn:[\w-]+:events:[\w-]+:\d{12}:event-bus\/[\w./-]+$/), "an event bus's ARN"),
  webhookUrl: setting(v.pipe(matching(/^https:\/\//), v.url()), 'a URL that begins with https://'),
  webhookSecretArn: setting(
    matching(/^arn:[\w-]+:secretsmanager:[\w-]+:\d{12}:secret:.+-\w{6}$/),
    "a secret's whole ARN",
  ),
  keepDays: setting(KeepDays, KEEP_DAYS),
  rateLimit: setting(positive, 'a number above 0'),
  costlyRateLimit: setting(positive, 'a number above 0'),
  burstQuota: whole,
  maxWatchers: whole,
  parallelizationFactor: whole,
  corsOrigins: setting(
    v.union([
      v.array(text),
      v.pipe(
        text,
        v.transform((list) => list.split(/[\s,]+/).filter(Boolean)),
      ),
    ]),
    'a list of origins',
  ),
  domainName: setting(v.pipe(word, v.regex(/^([a-z\d-]+\.)+[a-z\d-]+$/)), 'a host name such as play.example.com'),
  certificateArn: setting(matching(/^arn:[\w-]+:acm:[\w-]+:\d{12}:certificate\/[\w-]+$/), "an ACM certificate's ARN"),
  basePath: setting(text, 'text'),
  disableExecuteApiEndpoint: flag,
  createKeyHash: v.optional(v.message(text, 'text')),
  operator: setting(text, 'text'),
  alarmTopicArn: setting(matching(/^arn:[\w-]+:sns:[\w-]+:\d{12}:[\w-]+$/), "a standard SNS topic's ARN"),
  alarmEmail: setting(matching(EMAIL), 'an e-mail address'),
  dailyBudget: setting(v.union([v.pipe(word, v.literal('none')), positive]), 'a number of dollars above 0, or "none"'),
  removalPolicy: setting(v.pipe(word, v.picklist(['retain', 'destroy'])), '"retain" or "destroy"'),
  deletionProtection: flag,
  maxReadRequestUnits: whole,
  maxWriteRequestUnits: whole,
  kmsKeyArn: setting(matching(/^arn:[\w-]+:kms:[\w-]+:\d{12}:key\/[\w-]+$/), "a KMS key's ARN, not an alias"),
  tableName: setting(matching(/^[\w.-]{3,255}$/), "a table's name"),
  tableStreamArn: setting(
    matching(/^arn:[\w-]+:dynamodb:[\w-]+:\d{12}:table\/[\w.-]+\/stream\/\S+$/),
    "a stream's ARN",
  ),
  memorySize: whole,
  tracing: flag,
  logDays: setting(
    v.union([forever, v.pipe(positive, v.picklist(LOG_DAYS))]),
    `one of ${LOG_DAYS.join(', ')}, or "forever"`,
  ),
});

/** What someone who deploys from a clone can set without writing code. */
export type Settings = v.InferOutput<typeof Settings>;

export const SETTING_NAMES = Object.keys(Settings.entries);

/** The CDK keeps its own flags, look-ups and preferences in the context too. */
const CDK_KEY = /[:@]|^(cli-telemetry|acknowledged-issue-numbers)$/;

/** Reads the CDK's context. An unknown name is refused, so that a typing error never deploys a default. */
export function readSettings(context: Record<string, unknown>): Settings {
  const unknown = Object.keys(context).find((name) => !SETTING_NAMES.includes(name) && !CDK_KEY.test(name));
  if (unknown) throw new OptionError(`There is no setting "${unknown}". The settings are ${SETTING_NAMES.join(', ')}.`);

  const { success, output, issues } = v.safeParse(Settings, context);
  if (!success) {
    const name = String(issues[0].path?.[0].key);
    refuse(name, issues[0].message, context[name]);
  }
  if (!output.domainName !== !output.certificateArn) {
    throw new OptionError('"domainName" and "certificateArn" go together. Set both, or neither.');
  }
  if (output.webhookSecretArn && !output.webhookUrl) throw new OptionError('"webhookSecretArn" needs "webhookUrl".');
  if (output.events === false && (output.webhookUrl || output.eventBusArn)) {
    throw new OptionError('"webhookUrl" and "eventBusArn" need events, but "events" is false.');
  }
  if (output.tableStreamArn && output.tableStreamArn.split('/')[1] !== output.tableName) {
    throw new OptionError('"tableStreamArn" must be the stream of the table that "tableName" names.');
  }
  return output;
}
