// What a host page and an embedded playground say to each other. docs/embedding.md is the reference.

export type ToFrame =
  | { partitionLab: 'run'; script: string }
  | { partitionLab: 'reset' }
  | { partitionLab: 'theme'; theme: 'light' | 'dark' }
  | { partitionLab: 'next' | 'back' };

export type ToHost =
  | { partitionLab: 'ready' }
  | { partitionLab: 'height'; height: number }
  | { partitionLab: 'steps'; done: number; total: number }
  | { partitionLab: 'key'; key: string; keyCode: number; shiftKey: boolean };
