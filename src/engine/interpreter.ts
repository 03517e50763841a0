// Everything that needs the shell's parser, so that it can be loaded as one piece, and late.
export { runSource } from '../shell/language/interpreter';
export { scriptEntries, withoutCommandPrompt } from '../shell/language/script';
export { CommandBuffer } from '../shell/language/syntax';
export { ScriptRunner } from './script-runner';
