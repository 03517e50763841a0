import { useId } from 'react';

interface Props<Value extends string> {
  label: string;
  choices: readonly Value[];
  value: Value;
  onChange(value: Value): void;
  /** What to show for a choice, where that is not the value itself. */
  names?: Partial<Record<Value, string>>;
}

export function Segmented<Value extends string>({ label, choices, value, onChange, names }: Props<Value>) {
  const name = useId();
  return (
    <fieldset className="segmented" aria-label={label}>
      {choices.map((choice) => (
        <label key={choice}>
          <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
          {names?.[choice] ?? choice}
        </label>
      ))}
    </fieldset>
  );
}
