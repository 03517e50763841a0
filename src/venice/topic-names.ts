export const realTimeName = (store: string): string => `${store}_rt`;

/** Every region has its own topic of each name. Past the first, ours carry the region's number. */
export const topicIn = (region: number, name: string): string => (region === 0 ? name : `${name}.${region}`);

/** Any other name is taken for a store's own. */
export function placeOfTopic(topic: string): { store: string; region?: number } {
  const [, store = topic, region] = /^(.*)_(?:rt|v\d+)(?:\.(\d))?$/.exec(topic) ?? [];
  return { store, region: region === undefined ? undefined : Number(region) };
}
