// Name the function filter, map, filter_map, array_map or aggregate.
// A record has key, value, offset and timestamp.
export function map(record) {
  return record.value.replace(/\d/g, '*');
}
