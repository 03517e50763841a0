import { exportScript } from '../export-script';
import type { QueryContext } from '../query';

export default function realScript({ simulation }: QueryContext, _: null): Promise<string> {
  return exportScript(simulation.scenario);
}
