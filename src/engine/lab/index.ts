import type { System } from '../../cluster/system';
import { SYSTEM_NAMES } from '../../cluster/system-names';
import { CLAP } from '../../shell/clap';
import { type Command, type Group, loaded, type Tool } from '../../shell/command';
import { fromManifests, MANIFESTS } from '../systems';

/** A command whose options depend on the system that is named first. */
const forEachSystem = (summary: string, make: (system: System) => Promise<Command>): Group => ({
  summary,
  commands: Object.fromEntries(SYSTEM_NAMES.map((name) => [name, async () => make(await MANIFESTS[name].load())])),
});

export const LAB_TOOL: Tool = {
  dialect: CLAP,
  load: loaded({
    summary: 'What no real tool does',
    commands: {
      cluster: async () => (await import('./cluster')).cluster,
      produce: loaded(
        forEachSystem("Send standard input through a system's client library", async (system) =>
          (await import('./produce')).produceCommand(system),
        ),
      ),
      generate: async () => (await import('./generate')).generate,
      partitions: async () => (await import('./inspect')).partitions,
      audit: async () => (await import('./inspect')).auditTopic,
      export: async () => (await import('./inspect')).exportLog,
      now: async () => (await import('./inspect')).now,
      stop: async () => (await import('./faults')).stop,
      start: async () => (await import('./faults')).start,
      cut: async () => (await import('./faults')).cut,
      heal: async () => (await import('./faults')).heal,
      delay: async () => (await import('./faults')).delay,
      drop: async () => (await import('./faults')).drop,
      ...Object.fromEntries(fromManifests(({ labCommands }) => labCommands)),
    },
  }),
};
