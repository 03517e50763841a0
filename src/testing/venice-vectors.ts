import vectors from './vectors/venice-conflicts.json';

const OPERATORS = {
  listAdd: '$addToList',
  listRemove: '$removeFromList',
  mapAdd: '$addToMap',
  mapRemove: '$removeFromMap',
};

/** A vector's update, as the real producer tool spells it. */
function updateOf(op) {
  const update = { ...op.set };
  for (const [name, operator] of Object.entries(OPERATORS)) {
    for (const [field, operand] of Object.entries(op[name] ?? {}))
      update[field] = { ...update[field], [operator]: operand };
  }
  return update;
}

export const CONFLICTS = vectors.cases.map((each) => ({
  ...each,
  ops: each.ops.map((op) => (op.op === 'update' ? { ...op, value: updateOf(op) } : op)),
}));
