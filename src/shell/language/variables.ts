export const isVariableName = (name: string): boolean => /^[A-Za-z_]\w*$/.test(name);
