// biome-ignore lint/suspicious/noControlCharactersInRegex: this is how a terminal's colour codes begin
export const COLOUR_CODE = /\x1b\[([\d;]*)m/g;

export const withoutColour = (text: string): string => text.replace(COLOUR_CODE, '');
