import type { QueryContext } from '../query';
import { digestOf } from '../sharing/digest';

export default function digest({ simulation }: QueryContext, _: null): string {
  return digestOf(simulation);
}
