import type { Duration, RemovalPolicy } from 'aws-cdk-lib';
import type { IDomainName, IHttpRouteAuthorizer } from 'aws-cdk-lib/aws-apigatewayv2';
import type { ITable, TableV2 } from 'aws-cdk-lib/aws-dynamodb';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { ITopic } from 'aws-cdk-lib/aws-sns';

/** They hold for the API's functions, and for those of every construct that is given the API. */
export interface FunctionSettings {
  /**
   * In MB. Lambda gives CPU in proportion, and cold starts and the bot need the CPU.
   * @default 512, which every account allows
   */
  readonly memorySize?: number;
  /**
   * Sends a sample of the functions' calls to X-Ray.
   * @default false
   */
  readonly tracing?: boolean;
  /**
   * For the access log too.
   * @default RetentionDays.ONE_MONTH
   */
  readonly logRetention?: RetentionDays;
}

export interface TableProps<Table extends ITable = ITable> {
  /** An existing or restored table, with the string keys `pk` and `sk`, in place of a new one. */
  readonly table?: Table;
  /**
   * What becomes of the games' table when the stack is removed.
   * @default it is kept; without `deletionProtection`, unless its first deployment rolls back
   */
  readonly removalPolicy?: RemovalPolicy;
  /**
   * Makes DynamoDB refuse to delete the table. A protected table also outlives a first deployment that rolls back.
   * @default true, unless `removalPolicy` is `DESTROY`
   */
  readonly deletionProtection?: boolean;
  /** The read units a second above which the table throttles. */
  readonly maxReadRequestUnits?: number;
  /** The write units a second above which the table throttles. */
  readonly maxWriteRequestUnits?: number;
  /** Encrypts the games' table and the watchers'. The stack's `env` must name its region. */
  readonly encryptionKey?: IKey;
}

export interface TicTacToeApiProps<Table extends ITable = TableV2> extends TableProps<Table>, FunctionSettings {
  /**
   * How long a game is kept after its creation, and a league's result after its end. A change applies to new ones only.
   * @default 'forever'
   */
  readonly keepGames?: Duration | 'forever';
  /**
   * The requests a second that the gateway lets through to a route.
   * @default 100 for moves and for reading a game, and 10 for the others
   */
  readonly rateLimit?: number;
  /**
   * The same for creating games and rematches, judging, hints, pictures, records, users' lists, leagues and erasing, which cost more than a move.
   * @default a tenth of `rateLimit` if that is given, and otherwise 3
   */
  readonly costlyRateLimit?: number;
  /**
   * The account's quota of burst at the gateway. A route's burst is twice its rate, up to this.
   * @default 1250, which every region has
   */
  readonly burstQuota?: number;
  /**
   * The origins whose pages may call the API, such as `https://example.com`. The API's own page needs no entry.
   * @default ['*']
   */
  readonly corsOrigins?: readonly string[];
  /** Serves the API on this domain. */
  readonly domain?: IDomainName;
  /**
   * Where on `domain`, such as `ttt`.
   * @default the root
   */
  readonly basePath?: string;
  /** Closes the gateway's own address, so that only `domain` answers. */
  readonly disableExecuteApiEndpoint?: boolean;
  /** The SHA-256, in hex, of a secret that creating a game, asking for a hint and claiming a league then need as a bearer token. */
  readonly createKeyHash?: string;
  /** Guards creating games and asking for hints. Everything else in a game takes its id or a seat's token. */
  readonly createAuthorizer?: IHttpRouteAuthorizer;
  /** The id of the user who may run every league, and list and erase every user. */
  readonly operator?: string;
  /** Is told when an alarm starts and when it ends. */
  readonly alarmTopic?: ITopic;
  /** Gets the alarms by e-mail, once its owner has confirmed that. */
  readonly alarmEmail?: string;
  /**
   * In dollars. While the estimated cost of the last 24 hours is above it, the gateways answer `429` to everything.
   * @default 5
   */
  readonly dailyBudget?: number | 'none';
}
