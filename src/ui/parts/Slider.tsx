import type { ComponentProps, CSSProperties } from 'react';

export function Slider(props: ComponentProps<'input'> & { value: number; max: number }) {
  return (
    <input type="range" style={{ '--filled': `${(100 * props.value) / props.max}%` } as CSSProperties} {...props} />
  );
}
