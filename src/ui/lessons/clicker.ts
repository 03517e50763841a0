/** Presses the first of the card's buttons that leads that way. False if there is none, as at the lesson's end. */
export function pressInLesson(way: 'next' | 'back'): boolean {
  const button = document.querySelector<HTMLButtonElement>(`.lesson [data-clicker="${way}"]:enabled`);
  button?.click();
  return button !== null;
}
