// What the package exports.
export { checkTranscripts, type Difference } from './check';
export { type RunOptions, runScript, type ScriptResult } from './run-script';
export type { Action, Moment, Scenario, Step } from './scenario';
export { type Position, Simulation } from './simulation';
