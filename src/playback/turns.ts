/** A simulation works for at most so long before it lets the page's messages in. */
export const SLICE_MS = 8;

/** The channel is made on first use, because it would keep a Node process from ending. */
let channel: MessageChannel | undefined;
const waiting: (() => void)[] = [];

/** Lets the page's messages in. A timer would do that too, but browsers stretch it to 4 ms. */
export function nextTurn(): Promise<void> {
  channel ??= new MessageChannel();
  channel.port1.onmessage ??= () => waiting.shift()!();
  channel.port2.postMessage(null);
  return new Promise((resolve) => waiting.push(resolve));
}

/** A sleep that can be cut short. */
export class Alarm {
  ring = (): void => {};

  wait(durationMs = Infinity): Promise<void> {
    return new Promise((resolve) => {
      const timer = durationMs < Infinity ? setTimeout(resolve, durationMs) : undefined;
      this.ring = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
