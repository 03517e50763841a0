import type { ReactNode, SyntheticEvent } from 'react';
import type { TermName } from '../glossary/glossary';

/** The handlers that make an element show a term's definition. */
export function defining(name: TermName) {
  const show = ({ currentTarget }: SyntheticEvent): void =>
    void import('../glossary/definition').then(({ define }) => define(name, currentTarget));
  return { onPointerEnter: show, onFocus: show };
}

export function Term({ name, children = name }: { name: TermName; children?: ReactNode }) {
  return (
    <abbr tabIndex={0} {...defining(name)}>
      {children}
    </abbr>
  );
}
