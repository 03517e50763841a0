import { useState } from 'react';

const CONFIRMED_MS = 1500;

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }) {
  const [outcome, setOutcome] = useState<string>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      setOutcome('Blocked: select it to copy');
    }
    setTimeout(() => setOutcome(undefined), CONFIRMED_MS);
  }
  return (
    <button type="button" className="link" aria-live="polite" onClick={copy}>
      {outcome ?? label}
    </button>
  );
}
