import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { test as base, expect, Playground } from './playground';

const SITE_PATH = '/docs/lab/';

export const KEYED = 'fluvio topic create multi-keys -p 5\nfluvio produce multi-keys --key-separator : -f records.txt';
export const KEYED_SIZES = ['0 B', '0 B', '157 B', '220 B', '119 B'];

export const scriptFragment = (script) => `#${new URLSearchParams({ script })}&end`;

/** The playground in a frame. */
export const playgroundIn = (frame) => new Playground(frame.contentFrame());

/** `host` is someone else's web server. It has the site under a sub-path, and any pages that a test gives it. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern
  host: async ({}, use) => {
    const site = sirv('dist/site', { dev: true });
    const pages = new Map();
    const headers = {};
    const server = createServer((request, response) => {
      const path = request.url.split('?')[0];
      if (pages.has(path)) {
        response.writeHead(200, { 'content-type': path.endsWith('.js') ? 'text/javascript' : 'text/html' });
        return response.end(pages.get(path));
      }
      if (!path.startsWith(SITE_PATH)) return response.writeHead(404).end();
      for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
      request.url = request.url.slice(SITE_PATH.length - 1);
      site(request, response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    // Another site than the playground's 127.0.0.1, as far as the browser knows.
    const origin = `http://localhost:${server.address().port}`;
    const stop = () => server.close().closeAllConnections();
    function page(body, head = '') {
      pages.set('/', `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>${head}<body>${body}`);
      return `${origin}/`;
    }
    await use({
      site: origin + SITE_PATH,
      headers,
      page,
      stop,
      replace: (name, text) => pages.set(SITE_PATH + name, text),
    });
    stop();
  },
});

export { expect, Playground };
