import type { ReactNode } from 'react';
import { useFrame } from './frame';

/** Its controls stay readable when `name` is locked, and cannot be changed. */
export function Lockable({ name, children }: { name: string; children: ReactNode }) {
  const isLocked = useFrame(({ locked }) => locked.includes(name) || locked.includes('all'));
  return (
    <fieldset role="none" style={{ display: 'contents' }} disabled={isLocked}>
      {children}
    </fieldset>
  );
}
