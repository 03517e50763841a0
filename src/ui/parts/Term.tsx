const MEANINGS = {
  HW: 'High watermark: the first offset that is not yet on every in-sync replica.',
  LEO: 'Log end offset: the offset that the next record will get.',
  ISR: 'In-sync replicas: those that are keeping up with the leader.',
};

export function Term({ name }: { name: keyof typeof MEANINGS }) {
  return <abbr title={MEANINGS[name]}>{name}</abbr>;
}
