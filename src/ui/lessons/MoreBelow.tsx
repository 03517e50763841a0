import { ChevronDown } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';

interface Props {
  label?: string;
  /** Where the button goes. It is in the card's footer, so that it covers nothing. */
  slot: HTMLElement | null;
}

/** Ends the card's scrolling body. While that end is out of sight, a button scrolls towards it. */
export function MoreBelow({ label, slot }: Props) {
  const end = useRef<HTMLDivElement>(null);
  const [isHidden, setHidden] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setHidden(!entries.at(-1)!.isIntersecting), {
      root: end.current!.parentElement,
      rootMargin: '0px 0px 24px',
    });
    observer.observe(end.current!);
    return () => observer.disconnect();
  }, []);
  function scroll(): void {
    const body = end.current!.parentElement!;
    body.scrollBy({ top: body.clientHeight * 0.8 });
  }
  return (
    <>
      {isHidden &&
        slot &&
        createPortal(
          <button type="button" aria-label={label ?? 'More below'} title={label ?? 'More below'} onClick={scroll}>
            {label && <span>{label}</span>}
            <ChevronDown size={14} aria-hidden />
          </button>,
          slot,
        )}
      <div ref={end} className="lesson-end" />
    </>
  );
}
