import { type Costs, NO_COSTS } from '../../cluster/costs';
import { worldOf } from '../../cluster/world';
import { command } from '../../shell/command';
import {
  DECIMAL,
  NAME_AND_VALUE,
  type OptionValues,
  oneOf,
  option,
  repeated,
  type ValueType,
} from '../../shell/options';
import { UserError } from '../../sim/user-error';
import { CODEC_NAMES, type CodecName } from '../../wire/codecs/codec';

const MAX_COST = 1e6;

const COST: ValueType<number> = {
  parse(text) {
    const value = DECIMAL.parse(text);
    if (value > MAX_COST) throw new UserError(`the limit is ${MAX_COST}`);
    return value;
  },
};

const CODEC_COST: ValueType<[CodecName, number]> = {
  parse(text) {
    const [name, value] = NAME_AND_VALUE.parse(text);
    return [oneOf(CODEC_NAMES).parse(name), COST.parse(value)];
  },
};

export const COST_OPTIONS = {
  bandwidth: option('--bandwidth <MB_PER_SECOND>', COST, { help: "Of the producers' link. 0 is no limit" }),
  requestMs: option('--request-ms <MS>', COST, { help: 'The time that each produce request takes to send' }),
  codecNs: repeated('--codec-ns <CODEC=NS>', CODEC_COST, { help: 'The nanoseconds that a codec takes for each byte' }),
};

export const costsFrom = (options: OptionValues<typeof COST_OPTIONS>, before: Costs): Costs => ({
  megabytesPerSecond: options.bandwidth ?? before.megabytesPerSecond,
  requestMs: options.requestMs ?? before.requestMs,
  nanosPerByte: { ...before.nanosPerByte, ...Object.fromEntries(options.codecNs) },
});

export const costs = command({
  summary: 'Make sending take time from now on. What is not given costs nothing',
  options: COST_OPTIONS,
  run(call) {
    worldOf(call).uplink.costs = costsFrom(call.options, NO_COSTS);
  },
});
