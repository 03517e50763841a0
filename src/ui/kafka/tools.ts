/** The start of a real Kafka tool's command line. */
export const kafkaTool = (name: string): string[] => [`kafka-${name}`, '--bootstrap-server', 'localhost:9092'];
