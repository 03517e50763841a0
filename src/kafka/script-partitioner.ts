// `partitioner.class=FILE.js`: a custom partitioner, written in JavaScript and run in the sandbox.
import type { World } from '../cluster/world';
import { CodeError } from '../sandbox/limits';
import { readText } from '../shell/text-input';
import { Random } from '../sim/random';
import { fromHost, type Task } from '../sim/task';
import { UserError } from '../sim/user-error';
import type { Properties } from './config';
import type { CustomPartitioner } from './serializers';

/** Each call of the result starts the script afresh, so a forecast uses up none of a producer's state. */
export function* loadScriptPartitioner(
  world: World,
  topic: string,
  given: Properties,
): Task<() => CustomPartitioner | undefined> {
  const path = given.get('partitioner.class')?.trim();
  if (!path?.endsWith('.js')) return () => undefined;
  const { loadPartitioner } = yield* fromHost(import('../sandbox/partitioner'));
  const text = readText(yield* world.files.read(path), path);
  const { scheduler, seed } = world;
  // Every start gets the same seed, so that a forecast draws what a new producer will.
  const draw = new Random(seed, `partitioner ${path}`).fraction();
  const explained = (error: unknown): unknown =>
    error instanceof CodeError ? new UserError(`The partitioner ${path} failed: ${error.message}`) : error;
  const start = yield* fromHost(
    loadPartitioner(path, text, { now: () => scheduler.timestamp, random: () => draw }).catch((error) =>
      Promise.reject(explained(error)),
    ),
  );
  return () => {
    const place = start();
    return ({ key, value }, partitionCount) => {
      const keyBytes = key.isNull ? null : [...key.toBytes()];
      try {
        return place({ topic, key: key.toText(), value: value.toText(), keyBytes }, partitionCount);
      } catch (error) {
        throw explained(error);
      }
    };
  };
}
