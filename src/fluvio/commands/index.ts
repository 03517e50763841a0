import { CLAP } from '../../shell/clap';
import { loaded, type Tool } from '../../shell/command';

export const FLUVIO_TOOL: Tool = {
  dialect: CLAP,
  load: loaded({
    summary: 'The Fluvio command line',
    commands: {
      consume: async () => (await import('./consume')).consume,
      produce: async () => (await import('./produce')).produce,
      topic: async () => (await import('./topic')).topic,
      partition: async () => (await import('./listings')).partition,
      smartmodule: async () => (await import('./smartmodule')).smartmodule,
      consumer: async () => (await import('./consumer')).consumer,
      cluster: async () => (await import('./listings')).cluster,
    },
    aliases: { sm: 'smartmodule' },
    unmodelled: ['table-format', 'tf', 'hub', 'remote', 'home', 'profile', 'benchmark', 'version', 'completions'],
  }),
};
