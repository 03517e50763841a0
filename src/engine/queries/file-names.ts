import type { QueryContext } from '../query';

export default function fileNames({ simulation }: QueryContext, _: null): string[] {
  return simulation.machine.files.names();
}
