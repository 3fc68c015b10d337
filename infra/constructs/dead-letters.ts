// Where events and deadlines wait that could not be delivered, and the function that sends them again.
import { Duration, RemovalPolicy, Validations } from 'aws-cdk-lib';
import { Rule } from 'aws-cdk-lib/aws-events';
import { SqsQueue } from 'aws-cdk-lib/aws-events-targets';
import type { IEventSourceDlq, Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { BlockPublicAccess, Bucket, CfnBucket, type IBucket } from 'aws-cdk-lib/aws-s3';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { REDELIVERY_MS } from '../../lambdas/events/redeliver.ts';
import { addFunction, type FunctionOptions, permit } from './function.ts';

/** The longest that SQS keeps a message. */
export const KEEP_DEAD_LETTERS = Duration.days(14);

/**
 * For the batches that the relay gives up on. A queue would get only a batch's place in the stream, which is about to
 * be trimmed, and a bucket gets its records. Each new object leaves a notice in the dead letters.
 */
export function addFailedBatches(parent: Construct, deadLetters: IQueue): IBucket {
  const scope = new Construct(parent, 'FailedBatches');
  const bucket = new Bucket(scope, 'Bucket', {
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    enforceSSL: true,
    lifecycleRules: [{ expiration: KEEP_DEAD_LETTERS }],
    removalPolicy: RemovalPolicy.DESTROY,
  });
  // The CDK's `eventBridgeEnabled` would add a custom resource, with a function and a role.
  for (const resource of bucket.node.children.filter(CfnBucket.isCfnBucket)) {
    resource.notificationConfiguration = { eventBridgeConfiguration: { eventBridgeEnabled: true } };
  }
  new Rule(scope, 'Notices', {
    eventPattern: { source: ['aws.s3'], detailType: ['Object Created'], resources: [bucket.bucketArn] },
    targets: [new SqsQueue(deadLetters)],
  });
  Validations.of(bucket).acknowledge({
    id: 'AwsSolutions-S1',
    reason: 'The bucket is normally empty, and only two functions of this stack can reach it.',
  });
  return bucket;
}

/** The CDK's own destination would also let the relay read and delete. */
export function failuresGoTo(bucket: IBucket, relay: LambdaFunction): IEventSourceDlq {
  permitOnObjects(relay, 's3:PutObject', bucket);
  permit(relay, 's3:ListBucket', bucket.bucketArn);
  return { bind: () => ({ destination: bucket.bucketArn }) };
}

/** `environment` has the relay's, since a letter goes where the relay would have sent it. */
export function addRedelivery(
  scope: Construct,
  { deadLetters, failedBatches }: { readonly deadLetters: IQueue; readonly failedBatches: IBucket },
  environment: Record<string, string>,
  settings: FunctionOptions,
): LambdaFunction {
  const redeliver = addFunction(
    scope,
    'redeliver',
    { ...environment, FAILED_BATCHES: failedBatches.bucketName },
    { ...settings, timeout: Duration.millis(REDELIVERY_MS).plus(Duration.minutes(2)) },
  );
  for (const action of ['ReceiveMessage', 'DeleteMessage', 'ChangeMessageVisibility']) {
    permit(redeliver, `sqs:${action}`, deadLetters.queueArn);
  }
  permitOnObjects(redeliver, 's3:GetObject', failedBatches);
  return redeliver;
}

function permitOnObjects(handler: LambdaFunction, action: string, bucket: IBucket): void {
  permit(handler, action, bucket.arnForObjects('*'));
  Validations.of(handler.role ?? handler).acknowledge({
    id: 'AwsSolutions-IAM5',
    reason: "The wildcard stands for the name of a failed batch, in a bucket of this construct's own.",
  });
}
