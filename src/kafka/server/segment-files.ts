// A broker's segments, as files that kafka-dump-log can read and ls can list.
import type { Broker } from '../../cluster/broker';
import { storedBytes } from '../../cluster/stored-bytes';
import type { FileSource } from '../../shell/files';
import { UserError } from '../../sim/user-error';
import { concatBytes } from '../../wire/bytes';
import type { KafkaCluster } from '../cluster';

export const logFolder = ({ system }: KafkaCluster, { id }: Broker): string => `${system}-logs/${id}`;

const OWN_FOLDER = /^\w+-logs\/\d+$/;
/** A tutorial has its own data folder, such as /tmp/kafka-logs or /var/lib/kafka/data. */
const TUTORIAL_FOLDER = /(kafka|kraft)[\w-]*logs[\w-]*$|kafka[\w-]*(\/|-)(data|logs)$/;
/** A bare "No such file" for one of these would suggest that a real broker lacks it too. */
const CHECKPOINT = /-(offset|epoch)-checkpoint$/;

const splitPath = (path: string): [folder: string, name: string] => {
  const at = path.lastIndexOf('/');
  return [path.slice(0, Math.max(at, 0)), path.slice(at + 1)];
};

export function segmentFiles(cluster: KafkaCluster): FileSource {
  /** Any other folder than a broker's own stands for those of the leaders. */
  const logsIn = (folder: string) =>
    cluster.partitions.flatMap(({ name, replicas, leader }) =>
      replicas
        .filter(({ broker }) =>
          OWN_FOLDER.test(folder) ? folder === logFolder(cluster, broker) : broker === leader?.broker,
        )
        .map(({ log }) => ({ name, log })),
    );
  function segmentsIn(path: string) {
    const [folder, partition] = splitPath(path);
    const log = /-\d+$/.test(partition) ? logsIn(folder).find(({ name }) => name === partition)?.log : undefined;
    return (log?.segments ?? []).map(({ baseOffset }, index) => ({
      name: `${String(baseOffset).padStart(20, '0')}.log`,
      read: () => concatBytes(log!.entriesOf(index).map(storedBytes)),
    }));
  }
  return {
    // The segments are listed only in their folders, because they would bury the user's own files.
    names: () => [],
    entriesOf: (folder) =>
      (OWN_FOLDER.test(folder) || TUTORIAL_FOLDER.test(folder) ? logsIn(folder) : segmentsIn(folder)).map(
        ({ name }) => name,
      ),
    read(path) {
      const [folder, wanted] = splitPath(path);
      if (CHECKPOINT.test(wanted))
        throw new UserError(`${path}: not simulated. Of a broker's files, only the .log segments exist here.`);
      return wanted.endsWith('.log')
        ? segmentsIn(folder)
            .find(({ name }) => name === wanted)
            ?.read()
        : undefined;
    },
  };
}
