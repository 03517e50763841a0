export const SYSTEM_NAMES = ['fluvio', 'kafka', 'venice'] as const;

export type SystemName = (typeof SYSTEM_NAMES)[number];

/** Whether a system follows its documents or its current code, where the two differ. */
export const LIKENESSES = ['docs', 'current'] as const;

export type Likeness = (typeof LIKENESSES)[number];
