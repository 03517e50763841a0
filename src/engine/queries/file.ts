import { runApart } from '../../sim/task';
import type { QueryContext } from '../query';

export default function file({ simulation }: QueryContext, name: string): Promise<Uint8Array> {
  return runApart(simulation.machine.files.read(name));
}
