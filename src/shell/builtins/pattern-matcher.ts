// Matches in time that grows only with the line, as real grep does. A JavaScript RegExp can take for ever on `(a+)+$`.
import { LIMITS } from '../../sim/limits';
import { invalidPattern, type Pattern, type Side, WORD_CLASS } from './pattern-syntax';

/** A place in the pattern. Without a test, it leads on to each of `next` at once. */
interface Step {
  id: number;
  next: Step[];
  takes?: RegExp;
  holds?: (before: Side, after: Side) => boolean;
}

/** All the places that a match can have reached, made when a line first needs them. */
interface State {
  steps: Step[];
  before: Side;
  /** By the next character's code. */
  moves: { to: State; endsMatch: boolean }[];
}

const MAX_STATES = 2000;
const CHECKPOINT_UNITS = 32;
const LINE_END_CODE = 0x0a;
const WORD_CHARACTER = new RegExp(`[${WORD_CLASS}]`, 'u');

const sideOf = (code: number): Side =>
  code === LINE_END_CODE ? 'edge' : WORD_CHARACTER.test(String.fromCodePoint(code)) ? 'word' : 'other';

/** How many UTF-16 units a character takes. */
const unitsOf = (code: number): number => (code > 0xffff ? 2 : 1);

function sideBefore(line: string, at: number): Side {
  if (at === 0) return 'edge';
  return sideOf(line.codePointAt(at - unitsOf(line.codePointAt(at - 2) ?? 0))!);
}

export class Matcher {
  private stepCount = 0;
  private readonly goal = this.step([]);
  private readonly start: Step;
  /** Like `start`, after any number of characters. */
  private readonly search: Step;
  private readonly states = new Map<string, State>();

  constructor(
    pattern: Pattern,
    private readonly ignoresCase: boolean,
  ) {
    this.start = this.compile(pattern, this.goal);
    this.search = this.step([this.start]);
    this.search.next.push(this.step([this.search], { takes: /./su }));
  }

  test(line: string): boolean {
    return this.run(this.stateOf([this.search], 'edge'), line, 0) >= 0;
  }

  /** The leftmost and longest matches that are not empty. */
  *matches(line: string): Generator<string> {
    const passed: Set<State>[] = [];
    for (let from = 0; from < line.length; ) {
      const end = this.run(this.stateOf([this.start], sideBefore(line, from)), line, from, passed);
      if (end > from) yield line.slice(from, end);
      from = Math.max(end, from + unitsOf(line.codePointAt(from)!));
    }
  }

  /**
   * Where a match ends, or -1. With `passed` it is the longest match, and otherwise the shortest.
   * `passed` holds the states in which earlier runs came by each checkpoint. They found nothing beyond, so nor can this one.
   */
  private run(first: State, line: string, from: number, passed?: Set<State>[]): number {
    let end = -1;
    for (let state = first, at = from; at <= line.length && state.steps.length > 0; ) {
      const code = at < line.length ? line.codePointAt(at)! : LINE_END_CODE;
      state.moves[code] ??= this.move(state, code);
      const { to, endsMatch } = state.moves[code];
      if (endsMatch) end = at;
      if (endsMatch && !passed) break;
      state = to;
      at += unitsOf(code);
      if (passed && at % CHECKPOINT_UNITS < unitsOf(code)) {
        const checkpoint = Math.floor(at / CHECKPOINT_UNITS);
        passed[checkpoint] ??= new Set();
        if (passed[checkpoint].has(state)) break;
        passed[checkpoint].add(state);
      }
    }
    return end;
  }

  private move({ steps, before }: State, code: number): State['moves'][number] {
    const after = sideOf(code);
    const reached = new Set(steps);
    const taken = new Set<Step>();
    for (const { next, takes, holds } of reached) {
      if (takes?.test(String.fromCodePoint(code))) taken.add(next[0]!);
      if (!takes && holds?.(before, after) !== false) for (const step of next) reached.add(step);
    }
    return {
      to: this.stateOf(
        [...taken].sort((a, b) => a.id - b.id),
        after,
      ),
      endsMatch: reached.has(this.goal),
    };
  }

  private stateOf(steps: Step[], before: Side): State {
    const name = before + steps.map(({ id }) => id).join();
    if (this.states.size >= MAX_STATES) {
      for (const { moves } of this.states.values()) moves.length = 0;
      this.states.clear();
    }
    if (!this.states.has(name)) this.states.set(name, { steps, before, moves: [] });
    return this.states.get(name)!;
  }

  private step(next: Step[], test?: Pick<Step, 'takes' | 'holds'>): Step {
    if (this.stepCount >= LIMITS.patternSteps) throw invalidPattern('Regular expression too big');
    return { id: this.stepCount++, next, ...test };
  }

  private compile(pattern: Pattern, then: Step): Step {
    switch (pattern.kind) {
      case 'character':
        return this.step([then], { takes: new RegExp(pattern.source, this.ignoresCase ? 'iu' : 'u') });
      case 'position':
        return this.step([then], { holds: pattern.holds });
      case 'sequence':
        return pattern.parts.reduceRight((rest, part) => this.compile(part, rest), this.step([then]));
      case 'choice':
        return this.step(pattern.parts.map((part) => this.compile(part, then)));
      case 'repeat': {
        const { part, min, max } = pattern;
        let rest = this.step([then]);
        if (max === Infinity) rest.next.push(this.compile(part, rest));
        else for (let count = min; count < max; count++) rest = this.step([this.compile(part, rest), then]);
        for (let count = 0; count < min; count++) rest = this.compile(part, rest);
        return rest;
      }
    }
  }
}
