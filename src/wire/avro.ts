// Avro 1.11: schemas, JSON and the binary encoding. A schema is walked, never compiled, so a user's schema cannot run
// code and a page that forbids eval still works. Every failure caused by input is a `UserError`.
export { decodeDatum, encodeDatum, writeDatum } from './avro-binary';
export { datumFromJson, datumToJson, parseJson } from './avro-json';
export { parseSchema } from './avro-schema';
export * from './avro-types';
