import { command, type Group, loaded } from '../../shell/command';
import { unmodelled } from '../../shell/options';
import { compareText } from '../../sim/words';
import { formatSize } from '../byte-size';
import { fluvioOf } from '../cluster';
import type { FluvioPartition } from '../partition';
import { LIST_OPTIONS, printListing, requireTable } from './table';

function cellsOf({ topic, index, lastLeader, replicas, status }: FluvioPartition) {
  const { hw, leo, log, broker } = lastLeader;
  const followers = replicas.filter((replica) => replica !== lastLeader);
  const offsets = followers.map(
    ({ broker, reported }) => `ReplicaStatus { spu: ${broker.id}, hw: ${reported.hw}, leo: ${reported.leo} }`,
  );
  return {
    identity: [topic.name, index, broker.id],
    state: [`[${followers.map(({ broker }) => broker.id).join(', ')}]`, status, formatSize(log.sizeBytes)],
    base: log.startOffset,
    hw,
    leo,
    followers: [followers.filter(({ reported }) => reported.leo === leo).length, `[${offsets.join(', ')}]`],
  };
}

const listPartitions = command({
  summary: 'List the partitions of every topic',
  options: { ...LIST_OPTIONS, ...unmodelled('-s, --system') },
  *run(call) {
    requireTable(call.options.output);
    const cluster = fluvioOf(call);
    yield* cluster.connect();
    const isShifted = cluster.behaviour.partitionListing === 'shifted';
    const header = [
      'TOPIC',
      'PARTITION',
      'LEADER',
      'MIRROR',
      'REPLICAS',
      'RESOLUTION',
      'SIZE',
      'BASE',
      'HW',
      'LEO',
      'LRS',
      'FOLLOWER OFFSETS',
    ];
    const rows = cluster.partitions
      .sort((a, b) => compareText(a.name, b.name))
      .map(cellsOf)
      // 0.18.1 prints LEO twice, which pushes the last two cells one column to the right.
      .map(({ identity, state, base, hw, leo, followers }) =>
        isShifted
          ? [...identity, '', ...state, base, hw, leo, leo, ...followers]
          : [...identity, ...state, hw, leo, ...followers],
      );
    const shown = isShifted ? header : header.filter((name) => name !== 'MIRROR' && name !== 'BASE');
    printListing(call.stdout, shown, rows, 'No partitions found', isShifted ? ' ' : '');
  },
});

export const partition: Group = { summary: 'List partitions', commands: { list: loaded(listPartitions) } };

const FIRST_SPU_PORT = 9010;

const listSpus = command({
  summary: 'List the SPUs',
  options: { ...LIST_OPTIONS, ...unmodelled('--custom') },
  run(call) {
    requireTable(call.options.output);
    const rows = fluvioOf(call).brokers.map(({ id, isUp }, index) => {
      const port = FIRST_SPU_PORT + 10 * index;
      return [
        id,
        `custom-spu-${id}`,
        isUp ? 'Online' : 'Offline',
        '"custom"',
        '-',
        `localhost:${port}`,
        `localhost:${port + 1}`,
      ];
    });
    printListing(call.stdout, ['ID', 'NAME', 'STATUS', 'TYPE', 'RACK', 'PUBLIC', 'PRIVATE'], rows, 'no spu');
  },
});

export const cluster: Group = {
  summary: 'Look at the cluster. To shape it, use lab cluster',
  commands: {
    spu: loaded({ summary: 'List SPUs', commands: { list: loaded(listSpus) }, unmodelled: ['register', 'unregister'] }),
  },
  unmodelled: ['start', 'resume', 'upgrade', 'delete', 'check', 'spg', 'diagnostics', 'status', 'shutdown'],
};
