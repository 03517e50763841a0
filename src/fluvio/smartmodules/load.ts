import type { Surroundings } from '../../sandbox/metered-instance';
import { isScriptName, type ModuleFactory, type ModuleFile } from './module';

/** No file means the one module that is built in, infinyon/jolt. Only the host that is needed is fetched. */
export async function loadModule(file: ModuleFile | undefined, surroundings: Surroundings): Promise<ModuleFactory> {
  if (!file) return (await import('./jolt')).newJolt;
  return isScriptName(file.name)
    ? (await import('./script-module')).loadScriptModule(file, surroundings)
    : (await import('./wasm-module')).loadWasmModule(file, surroundings);
}
