// Users' regular expressions. JavaScript's own engine can backtrack for ever, so it is given one character at a time.
// This one never tries a fork twice at one place, and counts its steps. Unlike RE2, it has `(?!…)` and the like.

import { notSimulated } from '../shell/arguments';
import { LIMITS } from '../sim/limits';
import { UserError } from '../sim/user-error';

interface Step {
  id: number;
  /** Where in the text it ends, or NO_MATCH. */
  move?: (at: number) => number;
  /** In order of preference. A step with none ends the match. */
  next: Step[];
}

/** Makes the steps of one piece of a pattern, given what follows it. */
type Part = (then: Step) => Step;

const NO_MATCH = -1;
/** The steps that may be taken over one text. */
const ALLOWANCE = { base: 10_000, perCharacter: 500, most: 10_000_000 };

const CLASS = /\[(?:\\.|[^\]\\])*\]/;
const ESCAPE = /\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|u\w{4}|x\w\w|c\w|[upP]\{[\w=]+\}|.)/;
const OPENER = /\((?:\?(?:<?[=!]|<[^>]+>|.))?/;
const QUANTIFIER = /(?:[*+?]|\{(\d+)(,?)(\d*)\})(\??)/;
const TOKEN = new RegExp([CLASS, ESCAPE, OPENER, QUANTIFIER, /./].map(({ source }) => source).join('|'), 'gsu');
/** Back-references, and flags inside a group. */
const UNSUPPORTED = /^(\\[1-9k]|\(\?[^:=!<])/;

const NativeRegExp = RegExp;

export class BoundedPattern {
  private readonly start: Step;
  private size = 0;
  private text = '';
  private stepsLeft = 0;

  /** Throws a `SyntaxError` as `RegExp` does, and a `UserError` for what is too large or left out. */
  constructor(
    private readonly source: string,
    private readonly flags: '' | 'u',
  ) {
    if (source.length > LIMITS.patternCharacters)
      throw new UserError(`the limit on a pattern is ${LIMITS.patternCharacters} characters`);
    new NativeRegExp(source, flags);
    this.start = this.choice(source.match(TOKEN) ?? [], false)(this.step([]));
  }

  /** Whether it matches anywhere in `text`. */
  test(text: string): boolean {
    this.begin(text);
    return this.find(0) !== undefined;
  }

  matchesWhole(text: string): boolean {
    this.begin(text);
    return this.run(this.start, 0, new Set(), text.length) !== NO_MATCH;
  }

  /** The pieces between matches. Unlike JavaScript's `split`, and like Java's, it leaves out what groups capture. */
  split(text: string): string[] {
    this.begin(text);
    const pieces: string[] = [];
    let pieceStart = 0;
    for (let found = this.find(0); found; ) {
      const [start, end] = found;
      if (end > 0) pieces.push(text.slice(pieceStart, start));
      pieceStart = end;
      found = this.find(end > start ? end : this.after(end));
    }
    return [...pieces, text.slice(pieceStart)];
  }

  private begin(text: string): void {
    this.text = text;
    this.stepsLeft = Math.min(ALLOWANCE.base + ALLOWANCE.perCharacter * text.length, ALLOWANCE.most);
  }

  private after(at: number): number {
    return at + (this.text.codePointAt(at)! > 0xffff ? 2 : 1);
  }

  private find(from: number): [start: number, end: number] | undefined {
    const tried = new Set<number>();
    for (let start = from; start <= this.text.length; start = this.after(start)) {
      const end = this.run(this.start, start, tried);
      if (end !== NO_MATCH) return [start, end];
    }
    return undefined;
  }

  /** Where the preferred match ends. `tried` holds each fork that has been reached, with its place in the text. */
  private run(first: Step, from: number, tried: Set<number>, wantedEnd?: number): number {
    const [steps, places] = [[first], [from]];
    while (steps.length > 0) {
      const { id, move, next } = steps.pop()!;
      const at = move ? move(places.pop()!) : places.pop()!;
      this.stepsLeft -= next.length;
      if (this.stepsLeft < 0)
        throw new UserError(`the pattern ${this.source} takes too many steps over ${this.text.length} characters`);
      if (at === NO_MATCH) continue;
      if (next.length === 0 && at === (wantedEnd ?? at)) return at;
      if (next.length > 1 && tried.size === tried.add(at * this.size + id).size) continue;
      for (let index = next.length - 1; index >= 0; index--) {
        steps.push(next[index]!);
        places.push(at);
      }
    }
    return NO_MATCH;
  }

  private step(next: Step[], move?: Step['move']): Step {
    if (this.size >= LIMITS.patternSteps) throw new UserError(`the counts in the pattern ${this.source} are too large`);
    return { id: this.size++, move, next };
  }

  /** Reads up to the end of a group. Inside a look-behind, matching runs from right to left. */
  private choice(tokens: string[], isBackward: boolean): Part {
    const branches: Part[][] = [[]];
    for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
      const parts = branches.at(-1)!;
      if (UNSUPPORTED.test(token)) throw notSimulated(`${token} in a regular expression`);
      if (token === '|') branches.push([]);
      else if (/^([*+?]|\{.)/.test(token)) parts.push(this.repeat(parts.pop()!, token));
      else if (/^\(\?<?[=!]/.test(token)) parts.push(this.lookAround(tokens, token));
      else parts.push(token.startsWith('(') ? this.choice(tokens, isBackward) : this.character(token, isBackward));
    }
    const lastFirst = branches.map((parts) => (isBackward ? parts : parts.toReversed()));
    return (then) => this.step(lastFirst.map((parts) => parts.reduce((rest, part) => part(rest), then)));
  }

  /** One character, or an assertion such as `^`. */
  private character(token: string, isBackward: boolean): Part {
    const native = new NativeRegExp(isBackward ? `(?<=(${token}))` : token, `${this.flags}y`);
    const move = (at: number): number => {
      native.lastIndex = at;
      if (!isBackward) return native.test(this.text) ? native.lastIndex : NO_MATCH;
      const found = native.exec(this.text);
      return found ? at - found[1]!.length : NO_MATCH;
    };
    return (then) => this.step([then], move);
  }

  private lookAround(tokens: string[], opener: string): Part {
    const inner = this.choice(tokens, opener.includes('<'))(this.step([]));
    const holds = (at: number): boolean => (this.run(inner, at, new Set()) === NO_MATCH) === opener.endsWith('!');
    return (then) => this.step([then], (at) => (holds(at) ? at : NO_MATCH));
  }

  private repeat(part: Part, token: string): Part {
    const [, least, comma, most, isLazy] = QUANTIFIER.exec(token)!;
    const min = Number(least ?? token.startsWith('+'));
    const max = token.startsWith('?') ? 1 : least && !comma ? min : Number(most || Infinity);
    return (then) => {
      const ways = (again: Step): Step[] => (isLazy ? [then, again] : [again, then]);
      let rest = this.step([then]);
      if (max === Infinity) rest.next = ways(part(rest));
      else for (let count = min; count < max; count++) rest = this.step(ways(part(rest)));
      for (let count = 0; count < min; count++) rest = part(rest);
      return rest;
    };
  }
}

const KEPT_PATTERNS = 256;
const kept = new Map<string, BoundedPattern>();

/** As much of `RegExp` as a JSON Schema validator uses. */
class BoundedRegExp {
  constructor(private readonly source: string) {
    new NativeRegExp(source, 'u');
  }

  test(text: string): boolean {
    const source = String(this.source);
    if (kept.size > KEPT_PATTERNS) kept.clear();
    if (!kept.has(source)) kept.set(source, new BoundedPattern(source, 'u'));
    return kept.get(source)!.test(text);
  }
}

/** For a library that calls `new RegExp(source, 'u')` itself, and has no hook for another engine. */
export function withBoundedRegExp<T>(action: () => T): T {
  globalThis.RegExp = BoundedRegExp as unknown as RegExpConstructor;
  try {
    return action();
  } finally {
    globalThis.RegExp = NativeRegExp;
  }
}
