// How a system's commands are written in an exported bash script.
import type { KeyRule } from '../line-parser';
import type { OutgoingRecord } from '../producer';
import type { ProducerPlan } from '../system';

/** A shell variable. The script declares it at the top if any command uses it. */
export interface ScriptVariable {
  name: string;
  declaration: string;
}

/** A variable that the reader can set in the environment. */
export const settable = (name: string, initial: string): ScriptVariable => ({
  name,
  declaration: `: "\${${name}:=${initial}}"`,
});

/** One word of a command: `text`, the value of `variable`, and then `suffix`. Both texts are always quoted. */
export interface ScriptWord {
  text: string;
  variable?: ScriptVariable;
  suffix?: string;
  /** Leaves the variable unquoted, so that it can stand for several words. */
  splits?: boolean;
}

/** The input of a real producer tool, and how that tool must find the keys in it. */
export interface RealInput extends KeyRule {
  input: Uint8Array[];
  raw?: boolean;
}

/** What one `lab produce` read, in the forms that a real tool might need. */
export interface ApplicationInput {
  options: KeyRule & { json: boolean; raw: boolean };
  plan: ProducerPlan;
  /** The input as it was read. */
  unchanged: RealInput;
  isText(): boolean;
  /** Parses the input. Each record is the same object, and is valid only until the next. */
  records(): Iterable<OutgoingRecord>;
  /** The same, but with each whole line as a value. */
  lines(): Iterable<OutgoingRecord>;
  /** Rewrites the records as `key:value` lines. Returns undefined if such a line cannot hold one of them. */
  asPlainLines(): RealInput | undefined;
}

export interface ExportRules {
  /** The flags and properties whose value is a server's address, with the variable that replaces it. */
  addresses: ReadonlyMap<string, ScriptVariable>;
  /** Replaces `argv[index]` if it is a server's address that no flag announces. */
  addressAt?(argv: readonly string[], index: number): ScriptWord | undefined;
  /** Adds the addresses that only the simulator lets a command leave out. */
  withAddresses?(argv: readonly string[]): readonly string[];
  /**
   * Says why a command that worked here cannot be run on a real cluster. `texts` are the small files that it names, and
   * `leftOut` the earlier commands that the script lacks.
   */
  whyNotReal?(
    argv: readonly string[],
    context: { texts: readonly string[]; leftOut: readonly (readonly string[])[] },
  ): string | undefined;
  /** The system's own `lab` commands that cause a fault. */
  faultCommands?: readonly string[];
  /** Writes the name of a tool, if a real installation may call it something else. */
  programWord?(tool: string): ScriptWord;
  /** A producer's failure may have stored records, and a consumer may never end, so the script treats both specially. */
  roleOf(argv: readonly string[]): 'producer' | 'consumer' | undefined;
  /** Gives what the real tool must read to send the same records, or undefined if it cannot send them. */
  realInput(given: ApplicationInput): RealInput | undefined;
  /** Whether the real command returns before every broker knows of its change. Here that takes no time. */
  takesEffectLater?(argv: readonly string[]): boolean;
}
