import { command, type Group, loaded } from '../../shell/command';
import { flag, unmodelled } from '../../shell/options';
import { compareText } from '../../sim/words';
import { formatSize } from '../byte-size';
import { fluvioOf } from '../cluster';
import type { FluvioPartition } from '../server/partition';
import { partitionData, partitionStatus } from './metadata';
import { LIST_OPTIONS, printListing, tableLines } from './table';

const HEADER = 'TOPIC,PARTITION,LEADER,MIRROR,REPLICAS,RESOLUTION,SIZE,BASE,HW,LEO,LRS,FOLLOWER OFFSETS'.split(',');

function rowOf(partition: FluvioPartition, isShifted: boolean): (string | number)[] {
  const { topic, index, lastLeader } = partition;
  const { resolution, leader, lsr, replicas, size, baseOffset } = partitionStatus(partition);
  const followerIds = partition.replicas.filter((replica) => replica !== lastLeader).map(({ broker }) => broker.id);
  const offsets = replicas.map(({ spu, hw, leo }) => `ReplicaStatus { spu: ${spu}, hw: ${hw}, leo: ${leo} }`);
  const identity = [topic.name, index, lastLeader.broker.id];
  const state = [`[${followerIds.join(', ')}]`, resolution, formatSize(size)];
  const followers = [lsr, `[${offsets.join(', ')}]`];
  // 0.18.1 prints LEO twice, which pushes the last two cells one column to the right.
  return isShifted
    ? [...identity, '', ...state, baseOffset, leader.hw, leader.leo, leader.leo, ...followers]
    : [...identity, ...state, leader.hw, leader.leo, ...followers];
}

const listPartitions = command({
  summary: 'List the partitions of every topic',
  options: { ...LIST_OPTIONS, ...unmodelled('-s, --system') },
  *run(call) {
    const cluster = fluvioOf(call);
    yield* cluster.connect();
    const isShifted = cluster.behaviour.partitionListing === 'shifted';
    const header = isShifted ? HEADER : HEADER.filter((name) => name !== 'MIRROR' && name !== 'BASE');
    const items = cluster.partitions.sort((a, b) => compareText(a.name, b.name));
    yield* printListing(call, {
      items,
      whenEmpty: 'No partitions found',
      table: () => tableLines([header, ...items.map((item) => rowOf(item, isShifted))], isShifted ? ' ' : ''),
      data: partitionData,
    });
  },
});

export const partition: Group = { summary: 'List partitions', commands: { list: loaded(listPartitions) } };

const FIRST_SPU_PORT = 9010;

const listSpus = command({
  summary: 'List the SPUs',
  options: { custom: flag('--custom', { help: 'List only custom SPUs, as all are here' }), ...LIST_OPTIONS },
  run(call) {
    const items = fluvioOf(call).brokers.map(({ id, isUp }, index) => ({
      id,
      name: `custom-spu-${id}`,
      resolution: isUp ? 'Online' : 'Offline',
      port: FIRST_SPU_PORT + 10 * index,
    }));
    const rows = items.map(({ id, name, resolution, port }) => [
      ...[id, name, resolution, '"custom"', '-'],
      ...[`localhost:${port}`, `localhost:${port + 1}`],
    ]);
    return printListing(call, {
      items,
      table: () => tableLines([['ID', 'NAME', 'STATUS', 'TYPE', 'RACK', 'PUBLIC', 'PRIVATE'], ...rows]),
      data: ({ id, name, resolution, port }) => ({
        name,
        spec: {
          spuId: id,
          spuType: 'Custom',
          publicEndpoint: { port, ingress: [{ hostname: 'localhost', ip: null }], encryption: 'PLAINTEXT' },
          privateEndpoint: { port: port + 1, host: 'localhost', encryption: 'PLAINTEXT' },
        },
        status: { resolution },
      }),
    });
  },
});

export const cluster: Group = {
  summary: 'Look at the cluster. To shape it, use lab cluster',
  commands: {
    spu: loaded({ summary: 'List SPUs', commands: { list: loaded(listSpus) }, unmodelled: ['register', 'unregister'] }),
  },
  unmodelled: ['start', 'resume', 'upgrade', 'delete', 'check', 'spg', 'diagnostics', 'status', 'shutdown'],
};
