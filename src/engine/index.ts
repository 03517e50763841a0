// What the package exports.
export { checkTranscripts, type Difference } from './check';
export { type RunOptions, runScript, type ScriptResult } from './run-script';
export type { Action, Moment, Scenario, Step } from './scenario';
export { digestOf } from './sharing/digest';
export { readWork, type Work, writeWork } from './sharing/format';
export { fragmentOf, readFragment } from './sharing/link';
export { type Position, Simulation } from './simulation';
