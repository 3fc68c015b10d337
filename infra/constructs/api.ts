import { Names } from 'aws-cdk-lib';
import type { HttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import type { ITable, TableV2 } from 'aws-cdk-lib/aws-dynamodb';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { Construct } from 'constructs';
import { addAlarmEmail, emailTopicIn } from './alarms.ts';
import { addBudget } from './budget.ts';
import { addFunction, allow, type FunctionOptions } from './function.ts';
import { addAccessLog, addHttpApi, addStage } from './gateway.ts';
import { monitorApi } from './monitoring.ts';
import {
  basePathOf,
  createKeyOf,
  DEFAULT_BURST_QUOTA,
  functionSettingsOf,
  keepSecondsOf,
  operatorOf,
  wholeNumber,
} from './options.ts';
import { addPause } from './pause.ts';
import type { TicTacToeApiProps } from './props.ts';
import { addRoutes } from './routes.ts';
import { gamesTable } from './table.ts';

/** The HTTP API and its web page, with their functions, table, budget, alarms and dashboard. */
export class TicTacToeApi<Table extends ITable = TableV2> extends Construct {
  /** The base URL, with no final slash. */
  readonly url: string;
  readonly httpApi: HttpApi;
  /** The table that was given, or else the construct's own. */
  readonly table: Table;
  /** The constructs that add to this API follow these three. */
  readonly functionSettings: FunctionOptions;
  readonly burstQuota: number;
  readonly emailTopicIn: (scope: Construct) => ITopic | undefined;

  constructor(scope: Construct, id: string, props: TicTacToeApiProps<Table> = {}) {
    super(scope, id);
    const { keepGames = 'forever', burstQuota = DEFAULT_BURST_QUOTA } = props;
    const service = Names.uniqueResourceName(this, { maxLength: 128 });
    const basePath = basePathOf(props);
    const settings = { ...functionSettingsOf(props), deployment: service };
    this.functionSettings = settings;
    this.burstQuota = wholeNumber('burstQuota', burstQuota, 1);
    // With no table given, `Table` is its default, which is what `gamesTable` then makes.
    this.table = gamesTable(this, props) as Table;

    const serving = { ...createKeyOf(props.createKeyHash), ...(basePath && { BASE_PATH: basePath }) };
    const stateless = addFunction(this, 'stateless', { SERVICE_NAME: service, ...serving }, settings);
    const withTable = {
      SERVICE_NAME: service,
      TABLE_NAME: this.table.tableName,
      // The SDK ignores an empty value, and SAM can set only a variable that the template declares.
      AWS_ENDPOINT_URL_DYNAMODB: '',
    };
    const games = addFunction(
      this,
      'games',
      {
        ...withTable,
        ...serving,
        ...operatorOf(props.operator),
        KEEP_SECONDS: String(keepSecondsOf(keepGames)),
      },
      settings,
    );
    allow(games, this.table, ['GetItem', 'BatchGetItem', 'Query', 'PutItem', 'UpdateItem', 'DeleteItem']);
    const pictures = addFunction(this, 'pictures', withTable, settings);
    // A read commits a timeout that is due.
    allow(pictures, this.table, ['GetItem', 'BatchGetItem', 'Query', 'PutItem', 'DeleteItem']);

    this.httpApi = addHttpApi(this, service, props);
    const functions = { stateless, games, pictures };
    const routes = addRoutes(this, this.httpApi, functions, props.createAuthorizer);
    const accessLog = addAccessLog(this, this.httpApi, settings);
    const stage = addStage(this, this.httpApi, { ...props, burstQuota, basePath, accessLog, service });
    stage.node.addDependency(routes);

    const { httpApi, table } = this;
    const { alarmEmail, dailyBudget } = props;
    const alarmTopic =
      alarmEmail === undefined ? props.alarmTopic : addAlarmEmail(this, httpApi, alarmEmail, props.alarmTopic);
    this.emailTopicIn = (other) => (alarmTopic === props.alarmTopic ? undefined : emailTopicIn(other, httpApi));
    const budget = addBudget(this, { dailyBudget, httpApi, accessLog, service, alarmTopic });
    addPause(this, { stage, httpApi, table, alarmTopic });
    monitorApi(this, { stage, accessLog, functions, table, budget, service, alarmTopic });
    this.url = props.domain ? `https://${props.domain.name}${basePath}` : this.httpApi.apiEndpoint;
  }
}
