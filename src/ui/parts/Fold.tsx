import { type ReactNode, useState } from 'react';

interface Props {
  title: string;
  summary?: string;
  /** Opens it, so that the error is seen. */
  hasError?: boolean;
  children: ReactNode;
}

/** What is inside is not made, or loaded, until it is opened. */
export function Fold({ title, summary, hasError, children }: Props) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details className="fold" open={isOpen || hasError} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        {title}
        <span className="hint">{summary}</span>
      </summary>
      {isOpen && <div className="fields">{children}</div>}
    </details>
  );
}
