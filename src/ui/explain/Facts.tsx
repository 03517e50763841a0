import type { ReactNode } from 'react';

export function Facts({ rows }: { rows: readonly (readonly [ReactNode, ReactNode])[] }) {
  if (rows.length === 0) return null;
  return (
    <dl>
      {rows.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
