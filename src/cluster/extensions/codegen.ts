import type { Cluster } from '../cluster';
import type { SimulatedMember } from '../group-state';
import type { KeyRule } from '../line-parser';
import type { EffectiveSetting } from '../system';

/** What a generated program does with its standard input. */
export interface Job extends KeyRule {
  topic: string;
  /** The whole input is one record. */
  raw: boolean;
  /** Each line is a JSON record, as for `lab produce --json`. */
  isJson: boolean;
  awaitEach: boolean;
}

export interface Listing {
  title: string;
  fileName: string;
  text: string;
  /** Sentences that say how the program behaves differently from the producer panel. */
  differences: string[];
}

/** What the producer panel is set to do. */
export interface CodeRequest {
  job: Job;
  cluster: Cluster;
  /** The parsed `producerOptions` of the system. */
  options: Record<string, unknown>;
  settings: readonly EffectiveSetting[];
}

/** Writes programs and configuration files that do the same with a real client library. */
export type CodeGenerator = (request: CodeRequest) => Listing[];

/** Does the same for a member of a consumer group. */
export type ConsumerCodeGenerator = (member: SimulatedMember, topic: string) => Listing[];

/** Says, for input of JSON records, what a program that sends plain lines does instead. */
export const differencesForJson = ({ isJson }: Job): string[] =>
  isJson ? ['It sends each line as a value, and does not read it as a JSON record.'] : [];

type Lines = string | false | undefined | Lines[];

/** Joins lines into a file. A line that is false or undefined is left out, so that callers can write conditions inline. */
export const program = (...lines: Lines[]): string =>
  `${(lines as string[])
    .flat(Infinity)
    .filter((line) => typeof line === 'string')
    .join('\n')}\n`;

export const indented = (spaces: number, ...lines: Lines[]): string[] =>
  program(lines)
    .trimEnd()
    .split('\n')
    .filter((line) => line !== '')
    .map((line) => ' '.repeat(spaces) + line);
