export const THREADS = 'client.producer.thread.num';
export const REFRESH_SECONDS = 'client.producer.schema.refresh.interval.seconds';
