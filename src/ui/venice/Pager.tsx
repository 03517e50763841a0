import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from 'lucide-react';
import { withCommas } from '../../sim/words';
import { IconButton } from '../parts/IconButton';

interface Props {
  noun: string;
  first: number;
  size: number;
  total: number;
  onTurn(page: number): void;
}

/** Shown only when there is more than one page. */
export function Pager({ noun, first, size, total, onTurn }: Props) {
  const [page, last] = [first / size, Math.ceil(total / size) - 1];
  if (last <= 0) return null;
  return (
    <div className="pager">
      <IconButton icon={ChevronsLeft} label={`First ${noun}`} disabled={page === 0} onClick={() => onTurn(0)} />
      <IconButton
        icon={ChevronLeft}
        label={`Previous ${noun}`}
        disabled={page === 0}
        onClick={() => onTurn(page - 1)}
      />
      {withCommas(first + 1)}–{withCommas(Math.min(total, first + size))} of {withCommas(total)}
      <IconButton
        icon={ChevronRight}
        label={`Next ${noun}`}
        disabled={page === last}
        onClick={() => onTurn(page + 1)}
      />
      <IconButton icon={ChevronsRight} label={`Last ${noun}`} disabled={page === last} onClick={() => onTurn(last)} />
    </div>
  );
}
