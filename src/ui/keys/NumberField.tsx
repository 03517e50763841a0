import { useState } from 'react';

interface Props {
  label: string;
  value: number | undefined;
  onChange(value: number): void;
  min: number;
  max: number;
  step?: 'any';
  /** With these, it may be left empty. */
  blank?: { meaning: string; onBlank(): void };
}

/** Passes on only a number that is in range, and keeps whatever is typed on the way to one. */
export function NumberField({ label, value, onChange, blank, ...limits }: Props) {
  const [typed, setTyped] = useState<{ text: string; isValid: boolean }>();
  return (
    <label className="field">
      {label}
      <input
        type="number"
        {...limits}
        required={!blank}
        placeholder={blank?.meaning}
        title={`From ${limits.min} to ${limits.max}`}
        aria-invalid={typed?.isValid === false}
        value={typed?.text ?? value ?? ''}
        onBlur={() => setTyped(undefined)}
        onChange={({ target }) => {
          setTyped({ text: target.value, isValid: target.validity.valid });
          if (!target.validity.valid) return;
          if (target.value === '') blank!.onBlank();
          else onChange(target.valueAsNumber);
        }}
      />
    </label>
  );
}
