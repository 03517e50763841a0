export const PRIMITIVES = ['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string'] as const;

/** How far schemas and values may nest. */
export const MAX_DEPTH = 100;

/** How many values a few bytes may stand for, through defaults or through lists of things that take no room. */
export const MAX_IMPLIED_VALUES = 1_000_000;

export interface AvroField {
  readonly name: string;
  readonly type: AvroType;
  /** Undefined when the field has none. */
  default?: Datum;
}

export interface RecordType {
  readonly kind: 'record';
  readonly name: string;
  readonly fields: AvroField[];
}

export interface UnionType {
  readonly kind: 'union';
  readonly branches: readonly AvroType[];
}

export type AvroType =
  | { readonly kind: (typeof PRIMITIVES)[number] }
  | { readonly kind: 'enum'; readonly name: string; readonly symbols: readonly string[] }
  | { readonly kind: 'fixed'; readonly name: string; readonly size: number }
  | { readonly kind: 'array'; readonly items: AvroType }
  | { readonly kind: 'map'; readonly values: AvroType }
  | RecordType
  | UnionType;

/** A union's value. */
export interface Branch {
  readonly index: number;
  readonly value: Datum;
}

/**
 * A value that fits its schema. A record is the list of its fields' values and an enum is its symbol. A long is a
 * `bigint` only where a number would not be exact.
 */
export type Datum =
  null | boolean | number | bigint | string | Uint8Array | readonly Datum[] | ReadonlyMap<string, Datum> | Branch;

/** What a union calls this type. */
export const branchName = (type: AvroType): string => ('name' in type ? type.name : type.kind);

export const describeType = (type: AvroType): string =>
  type.kind === 'union' ? type.branches.map(branchName).join(' or ') : branchName(type);

export const longOf = (value: bigint): number | bigint => (Number.isSafeInteger(Number(value)) ? Number(value) : value);
