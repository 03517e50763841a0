import { type Command, type Group, loaded } from '../../shell/command';

/** A `lab` command names its system first, even where only Kafka has it. */
export const forKafka = (command: Command): Group => ({
  summary: command.summary,
  commands: { kafka: loaded(command) },
});
