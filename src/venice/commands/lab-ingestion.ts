import { command } from '../../shell/command';
import { DURATION } from '../../shell/duration';
import { flag, option } from '../../shell/options';
import { UserError } from '../../sim/user-error';
import { veniceOf } from '../cluster';

export const ingestion = command({
  summary: "Slow or pause a Venice region's servers. With no option, put them back to normal",
  operands: [
    { name: 'SYSTEM', help: 'venice' },
    { name: 'ID', help: 'A region' },
  ],
  options: {
    delay: option('--delay <DURATION>', DURATION, { help: 'Leaders read each write this much later', default: '0s' }),
    followerDelay: option('--follower-delay <DURATION>', DURATION, {
      help: 'Followers read the version topic this much later',
      default: '0s',
    }),
    pause: flag('--pause', { help: 'Leaders read nothing' }),
  },
  run(call) {
    const { delay, followerDelay, pause } = call.options;
    if (call.operands[0] !== 'venice') throw new UserError('Only venice has ingestion.', 2);
    const cluster = veniceOf(call);
    cluster.setIngestion(cluster.broker(call.operands[1]!), {
      delayMs: delay,
      followerDelayMs: followerDelay,
      isPaused: pause,
    });
  },
});
