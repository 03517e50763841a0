import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runApart } from '../../sim/task';
import { keysOf, runOn } from '../../testing/analyse';
import { textOf, utf8 } from '../../wire/bytes';
import { readEvery, WorkloadReader, windowsOf } from './reader';

async function read(file, reading, windowBytes = undefined) {
  const reader = new WorkloadReader(windowsOf(utf8(file), windowBytes), 'f', reading);
  const [records, times, weights, headers] = [[], [], [], []];
  function take() {
    reader.readHeaders();
    records.push([reader.record.key.toText(), reader.record.value.toText()]);
    times.push(reader.timeMs);
    weights.push(reader.weight);
    headers.push(reader.record.headers.map((pair) => pair.map((part) => part && textOf(part))));
  }
  await runApart(readEvery(reader, take, function* () {}));
  return { records, times, weights, headers, notes: reader.rows.notes, names: reader.rows.fieldNames };
}

describe('a column', () => {
  const SAVED = {
    clean: 'id,user name,sum\n1,al,2.5\n2,bo,1\n3,al,7\n',
    'a byte-order mark and CRLF': '\ufeffuser name,sum\r\nal,1\r\nbo,1\r\nal,1',
    'CR alone': 'id,user name\r1,al\r2,bo\r3,al\r',
    'semicolons and decimal commas': 'sum;user name\n2,5;al\n1,0;bo\n7,25;al\n',
    tabs: 'a, b\tuser name\n1, 2\tal\n2, 3\tbo\n3, 4\tal\n',
    'a title and blank rows': 'User name,,\nOrders, 2026\n\nid,user name,sum\n,,\n1,al,1\n\n2,bo,1\n3,al,1\n',
    'a hint for Excel': 'sep=;\nid;user name;x\n1;al;1\n2;bo;1\n3;al;1\n',
    'another spelling': 'id, USER_NAME \n1, al\n2, bo\n3, al\n',
    'quoted line ends': 'note,"user name"\n"a,\n""b""","al"\n"\r\n",bo\nc,al\n',
    'one column': 'user name\nal\nbo\nal\n',
    'a row of totals': 'user name,sum\nal,1\nbo,1\nal,1\nTotal,3\n',
    'a last line that is cut short': 'user name,a,b\nal,1,1\nbo,1,1\nal,1,1\nb,1',
    'a quote that is cut short': 'n,user name\n1,al\n2,bo\n3,al\n4,"b',
    "psql's frame": ' n | user name \n---+-----------\n 1 | al\n 2 | bo\n 3 | al\n(3 rows)\n',
    "psql's frame, with the key first":
      ' user name | n \n-----------+---\n al        | 1\n bo        | 2\n al        | 3\n(3 rows)\n',
    "psql's frame around one column": ' user name \n-----------\n al\n bo\n al\n(3 rows)\n',
    "mysql's frame":
      '+---+-----------+\n| n | user name |\n+---+-----------+\n| 1 | al        |\n| 2 | bo        |\n| 3 | al        |\n+---+-----------+\n',
    'two files joined': 'id,user name\n1,al\nid,user name\n2,bo\n3,al\n',
  };

  test.each(Object.entries(SAVED))('is found in a file with %s', async (_, file) => {
    expect((await keysOf(file, '--column "user name"')).tally).toEqual(['al=2', 'bo=1']);
  });

  test.each(['(2 rows)', '(2 rows affected)', '2 rows in set (0.01 sec)'])(
    '%s ends a table, and is no bad line',
    async (end) => {
      const { records, notes } = await read(` k | n \n---+---\n a | 1\n b | 2\n${end}\n`, { column: ['k'] });
      expect([records.length, notes]).toEqual([2, []]);
    },
  );

  test('keeps the spaces and quotes that are part of a key', async () => {
    const { tally, lookAlikes } = await keysOf('k,v\nal,1\nal ,2\n"""al""",3\n__proto__,4\n', '--column k');
    expect(tally).toEqual(['al=1', 'al =1', '"al"=1', '__proto__=1']);
    expect(lookAlikes[0].differences).toEqual(['spaces or invisible characters', 'quotes']);
  });

  test('reports empty cells and short rows by line', async () => {
    const { records, keyless, stderr } = await keysOf('a,k\n"x\ny",al\n2,\n3\n4,bo\n', '--column k');
    expect({ records, keyless }).toEqual({ records: 3, keyless: 1 });
    expect(stderr).toMatch(/line 4 was counted as having no key.*\n.*line 5 was skipped/);
  });

  test.each([
    ['a,b\n1,2\n', "no column 'k'. It has 'a' and 'b'"],
    ['k,k\n1,2\n', 'columns 1 and 2'],
    ['a,k\n1,2\n"3,4\n5,6\n', 'line 3 has a quote'],
    ['a,k\n1,2\n3,4\nSmith, Jo,4\n', 'line 4 has 3 cells'],
    [Uint8Array.of(107, 10, 0xe9, 10), 'line 2 is not UTF-8'],
  ])('says what is wrong in %j', async (file, message) => {
    expect((await keysOf(file, '--column k')).stderr).toContain(message);
  });
});

describe('a JSON field', () => {
  test('is what JSON.parse finds, in lines or in an indented array', async () => {
    const record = fc.record({
      before: fc.jsonValue(),
      user: fc.record({ x: fc.jsonValue(), id: fc.constantFrom('a"\\', 'é\n', 7) }),
    });
    const records = fc.sample(record, { seed: 2, numRuns: 200 });
    const ids = records.map(({ user }) => String(user.id));
    const expected = [...new Set(ids)].map((id) => `${id}=${ids.filter((other) => other === id).length}`).sort();
    for (const file of [records.map((one) => JSON.stringify(one)).join('\r\n'), JSON.stringify(records, null, 2)])
      expect((await keysOf(file, '--field user.id')).tally.sort()).toEqual(expected);
  });

  test('keeps every digit, and counts null and absence as no key', async () => {
    const { tally, keyless } = await keysOf('{"a.b":9007199254740993}\n{"a":{"b":null}}\n{"ab":1}\n', '--field a.b');
    expect({ tally, keyless }).toEqual({ tally: ['9007199254740993=1'], keyless: 2 });
  });

  test.each([
    ['{"k":1}\n{"k":\n{"k":3}\n', 'line 2'],
    ['{"k":1}\n{"k":"cut', 'line 2'],
    ['{"k":1}\n{"k":tru}', 'line 2'],
    ['[{"k":1},', 'ends before'],
    ['{"user":{"k":1}}', "no field 'k'. It has 'user.k'"],
  ])('says what is wrong in %j', async (file, message) => {
    expect((await keysOf(file, '--field k')).stderr).toContain(message);
  });
});

test('a line that is cut short is named and counted, and every other line is read', async () => {
  const lines = Array.from({ length: 9 }, (_, n) => `{"k":"u${n % 2}","n":${n}}`);
  const report = await keysOf(lines.with(4, '{"k":"u0","n').with(6, '{"k":').join('\n'), '--field k');
  expect([report.tally, report.skipped]).toEqual([['u1=4', 'u0=3'], 2]);
  expect(report.stderr).toMatch(/line 5 is not a whole JSON object.*1 more line: 7/);
});

test('a list of line numbers has commas only between them', async () => {
  const { notes } = await read(`${'{"k":1}\n'.repeat(1000)}x\nx\nx\n`, { field: ['k'] });
  expect(notes).toEqual([expect.stringMatching(/^line 1001 .* 2 more lines: 1002 and 1003$/)]);
});

test.each(['}', ' trailing words', ',"n":1}', ']'])('a line with %j after its object gives no record', async (rest) => {
  const report = await keysOf(`{"k":"a"}\n{"k":"b"}${rest}\n{"k":"a"} ,\r\n{"k":"a"}{"k":"a"} `, '--field k');
  expect([report.tally, report.skipped]).toEqual([['a=4'], 1]);
  expect(report.stderr).toContain('line 2 is not a whole JSON object');
});

test('a line is skipped exactly when JSON.parse refuses it', async () => {
  const good = fc.record({ k: fc.string({ unit: 'grapheme' }), v: fc.jsonValue() }).map((one) => JSON.stringify(one));
  const damaged = fc.tuple(good, fc.nat(), fc.constantFrom('', ...'",:}]\\0-e.', '\\u00e9', '\\ud83d\\ude00'));
  for (const [whole, at, text] of fc.sample(damaged, { seed: 3, numRuns: 2000 })) {
    const characters = [...whole];
    const line = characters.with(5 + (at % (characters.length - 6)), text).join('');
    const expected = await Promise.resolve(line)
      .then(JSON.parse)
      .catch(() => undefined);
    const { records, notes } = await read(`{"k":"first"}\n${line}\n`, { field: ['k'] });
    expect([line, notes.some((note) => note.includes('skipped'))]).toEqual([line, expected === undefined]);
    expect([line, records.length]).toEqual([line, expected === undefined ? 1 : 2]);
    if (typeof expected?.k === 'string') expect(records[1][0]).toBe(expected.k);
  }
});

test('records whose members change their order, spacing and spelling are each read as JSON.parse reads them', async () => {
  const name = fc.constantFrom('"k"', '"k" ', '"\\u006b"', '"kk"', '""', `"${'k'.repeat(70)}"`);
  const member = fc.tuple(name, fc.constantFrom('"a"', ' "b\\"c\\\\"', '"some longer text\\n"'));
  const line = fc.array(member, { maxLength: 4 }).map((members) => `{${members.map((one) => one.join(':'))}}`);
  const lines = fc.sample(line, { seed: 4, numRuns: 2000 });
  const { records } = await read(lines.join('\n'), { field: ['k'] });
  expect(records.map(([key]) => key)).toEqual(lines.map((one) => JSON.parse(one).k ?? null));
});

test('a field that first appears late is offered, and can be chosen', async () => {
  const lines = Array.from({ length: 500 }, (_, n) => JSON.stringify(n === 333 ? { n, late: { id: 'x' } } : { n }));
  const { names, records } = await read(lines.join('\n'), { field: ['late.id'] });
  expect([names, records[333][0]]).toEqual([['n', 'late.id', 'late'], 'x']);
});

test('several fields are joined', async () => {
  const { records } = await read('a,b,c\n1,,x\n,,y\n', { column: ['a', 'b'], valueField: ['c', 'a'], join: '|' });
  expect(records).toEqual([
    ['1|', 'x|1'],
    [null, 'y|'],
  ]);
});

test.each([
  ['1,al\n2,bo\n', {}],
  ['x,al\nx,bo\n', {}],
  ['x,al\ny,bo\n', { noHeader: true }],
])('a CSV file without a header keeps its first row: %j', async (file, reading) => {
  expect((await read(file, { column: ['2'], ...reading })).records.map(([key]) => key)).toEqual(['al', 'bo']);
});

// kcat prints headers, escapes and nulls in this way.
const KCAT = String.raw`{"topic":"t","partition":0,"offset":0,"tstype":"create","ts":1798891200120,"broker":1,"headers":["h","1","n",null],"key":"a","payload":"{\"user\":{\"id\":7},\"note\":\"é\\n\"}"}
{"topic":"t","partition":0,"offset":1,"tstype":"create","ts":1798891200125,"broker":1,"key":null,"payload":null}
`;

test('an export by kcat gives its payloads at their times, without the envelope', async () => {
  expect(await read(KCAT, { kcat: true })).toMatchObject({
    records: [
      ['a', '{"user":{"id":7},"note":"é\\n"}'],
      [null, null],
    ],
    times: [1798891200120, 1798891200125],
    headers: [
      [
        ['h', '1'],
        ['n', null],
      ],
      [],
    ],
  });
  expect((await read(KCAT, { kcat: true, field: ['key', 'user.id'] })).records[0][0]).toBe('a:7');
});

test("the console consumer's columns are found from its first record", async () => {
  const printed = [
    'CreateTime:1798891200120\tPartition:3\tOffset:0\th:1,i:null\ta\t{"id":7}',
    'a second line of some value',
    'CreateTime:1798891200125\tPartition:1\tOffset:0\tNO_HEADERS\tnull\tx\ty',
    'Processed a total of 2 messages',
  ].join('\n');
  expect(await read(printed, { inputFormat: 'console' })).toMatchObject({
    records: [
      ['a', '{"id":7}'],
      [null, 'x\ty'],
    ],
    times: [1798891200120, 1798891200125],
    headers: [
      [
        ['h', '1'],
        ['i', null],
      ],
      [],
    ],
    notes: [expect.stringMatching(/^line 2 /)],
  });
  expect((await read(printed, { inputFormat: 'console', field: ['id'] })).records.map(([key]) => key)).toEqual([
    '7',
    null,
  ]);
});

test('a time is the moment that Date gives, however it is written', async () => {
  const dates = fc.sample(fc.date({ min: new Date(2e11), max: new Date(4e12), noInvalidDate: true }), {
    seed: 1,
    numRuns: 200,
  });
  const spellings = [
    (ms) => new Date(ms).toISOString(),
    (ms) => new Date(ms + 19_800_000).toISOString().replace('T', ' ').replace('Z', '000+05:30'),
    (ms) => ms,
    (ms) => ms / 1000,
    (ms) => `${ms}000`,
  ];
  for (const spell of spellings) {
    const { times } = await read(['t', ...dates.map((date) => spell(+date))].join('\n'), { timeField: 't' });
    expect(times).toEqual(dates.map(Number));
  }
});

test('a time or a count that could mean two things is named, and not guessed', async () => {
  const timed = await read('k,t\na,1798891200120\nb,01/02/2027\nc,0\n', { timeField: 't' });
  expect([timed.times.length, timed.notes]).toEqual([1, [expect.stringMatching(/^line 3 has '01\/02\/2027'.*: 4$/)]]);
  await expect(read('k,t\na,46389.41667\n', { timeField: 't' })).rejects.toThrow("line 2 has '46389.41667'");
  const counted = await read('k;n\na;1,234\nb;1 000 000\nc;12.0\nd;1.234\n', { recordsColumn: 'n' });
  expect([counted.weights, counted.notes]).toEqual([[1234, 1e6, 12], [expect.stringMatching(/^line 5 has '1.234'/)]]);
});

test.each(['46389', '46389.5', '20270102', '202701021430', '20270102143000', '20270102143000250'])(
  'a date that is written as the number %s is not taken for a clock',
  async (date) => {
    const reading = read(`k,t\na,unknown\nb,${date}\nc,70000\n`, { timeField: 't' });
    await expect(reading).rejects.toThrow(`line 3 has '${date}' in 't', which may be a`);
  },
);

test('milliseconds from 0 may pass through the numbers of days, but are not mixed with dates', async () => {
  expect((await read('t\n0\n46389\n2027-01-02 10:00\n20270102\n', { timeField: 't' })).times).toEqual([
    0, 46389, 20270102,
  ]);
  expect((await read('t\n2027-01-02 10:00\n46389\n0\n', { timeField: 't' })).times).toEqual([Date.UTC(2027, 0, 2, 10)]);
});

test.each([
  [{ column: ['k'] }, 'k,v\r\n', (n) => (n % 997 ? `é${n},"a\r\n""${n}"""\r\n` : 'a,b,c\r\n')],
  [{ field: ['k'] }, '', (n) => (n % 997 ? `{"k":"é\\u00e9${n}","n":-1.5e3,"t":true}\n` : '{"k":\n')],
  [{ field: ['k'] }, '[', (n) => `${JSON.stringify({ k: n, v: ['é'] }, null, 2)},\n`],
  [{ keySeparator: ':' }, '', (n) => (n % 997 ? `é${n}:some value\r\n` : 'none\r\n')],
])('where the windows are cut makes no difference to %j', async (reading, start, lineOf) => {
  const file = start + Array.from({ length: 6000 }, (_, n) => lineOf(n + 1)).join('');
  const whole = await read(file, reading);
  expect(whole.records.length).toBeGreaterThan(5990);
  for (const size of [7, 4099]) expect(await read(file, reading, size)).toEqual(whole);
});

describe('a date with its year last', () => {
  const timed = (dates, more = {}, windowBytes = undefined) =>
    read(`k,t\n${dates.map((date) => `a,"${date}"\n`).join('')}`, { timeField: 't', ...more }, windowBytes);
  const MOMENTS = [Date.UTC(2026, 3, 3, 0, 5, 9), Date.UTC(2026, 3, 4, 12, 30), Date.UTC(2026, 3, 13, 21, 0, 1)];

  test.each(['en-US', 'en-GB', 'de-DE', 'fr-FR', 'nl-NL', 'en-IN', 'pt-BR', 'en-CA', 'es-MX', 'ja-JP'])(
    'is read as %s writes it',
    async (locale) => {
      const dates = MOMENTS.map((moment) => new Date(moment).toLocaleString(locale, { timeZone: 'UTC' }));
      expect((await timed(dates)).times).toEqual(MOMENTS);
    },
  );

  test.each([
    ['en-US', 'short', undefined],
    ['en-US', 'medium', undefined],
    ['en-US', 'long', undefined],
    ['en-GB', 'medium', undefined],
    ['en-AU', 'short', undefined],
    ['de-DE', 'short', 'day-first'],
  ])('is read as %s writes it in the %s style', async (locale, dateStyle, dateOrder) => {
    const format = new Intl.DateTimeFormat(locale, { timeZone: 'UTC', dateStyle, timeStyle: 'medium' });
    const dates = MOMENTS.map((moment) => format.format(moment));
    expect((await timed(dates, { dateOrder })).times).toEqual(MOMENTS);
  });

  test.each([
    [
      ['03-Apr-26', '04-APR-26 1:05 p.m.'],
      ['2026-04-03', '2026-04-04T13:05Z'],
    ],
    [
      ['12/31/99', '1/1/00 12:05 a.m.'],
      ['1999-12-31', '2000-01-01T00:05Z'],
    ],
    [
      ['04/04/2026', '05/05/2026'],
      ['2026-04-04', '2026-05-05'],
    ],
  ])('needs no order in %j', async (dates, expected) => {
    expect((await timed(dates)).times).toEqual(expected.map(Date.parse));
  });

  test('takes its order from a date many windows later', async () => {
    const dates = [...Array(9000).fill('03/04/2026 10:00'), '03/05/2026 10:00', '03/13/2026 10:00'];
    const { times } = await timed(dates, {}, 1000);
    expect([times.length, times[0], times.at(-1)]).toEqual([9002, Date.UTC(2026, 2, 4, 10), Date.UTC(2026, 2, 13, 10)]);
  });

  test('needs no order within one day', async () => {
    const { times } = await timed(['03/04/2026 10:00', '03/04/2026 10:01']);
    expect(times[1] - times[0]).toBe(60_000);
  });

  test.each([
    [['03/04/2026', '04/04/2026'], /line 2 has '03\/04\/2026'.*could be day\/month or month\/day.*--date-order/],
    [['04/04/2026', '05/04/2026'], /line 3 has '05\/04\/2026'.*could be day\/month or month\/day/],
    [['03/04/2026', '2026-04-05'], /line 2 has '03\/04\/2026'.*could be day\/month or month\/day/],
    [
      ['04/03/2026', '04/04/2026', '13/04/2026', '04/14/2026'],
      /line 4 has '13\/04\/2026'.*only be day\/month, but line 5 has '04\/14\/2026'.*only be month\/day.*--date-order/,
    ],
    [['26/04/26', '26/04/03'], /line 3 has '26\/04\/03'.*day\/month\/year or year\/month\/day.*four digits/],
    [['03/04/26', '05/04/26'], /line 2 has '03\/04\/26'.*day\/month\/year, month\/day\/year or year\/month\/day/],
    [['4/3/26', '4/5/26'], /line 2 has '4\/3\/26'.*could be day\/month or month\/day/],
    [['13/04/26', '31/02/26'], /line 2 has '13\/04\/26'.*year\/month\/day/],
    [['26-Apr-03', '26-Apr-04'], /line 2 has '26-Apr-03'.*year\/month\/day/],
  ])('is not guessed at in %j', (dates, message) => expect(timed(dates)).rejects.toThrow(message));

  test('follows the order that is given, and a date that does not fit is skipped', async () => {
    const dates = ['03/04/2026', '13/04/2026'];
    expect((await timed(dates, { dateOrder: 'day-first' })).times).toEqual([
      Date.UTC(2026, 3, 3),
      Date.UTC(2026, 3, 13),
    ]);
    expect(await timed(dates, { dateOrder: 'month-first' })).toMatchObject({
      times: [Date.UTC(2026, 2, 4)],
      notes: [expect.stringMatching(/^line 3 .* such as 01\/31\/2026/)],
    });
  });
});

test.each([
  ['a header that was assumed', 'k,t\na,soon\nb,later\n', "line 2 has 'soon' in '2'"],
  ['titles', 'Orders\nApril\nk,t,n\na,soon,1\n,,\n,,\n', "line 4 has 'soon' in '2'"],
  ['a rarer fault', 'k,t\na,b,c\nd,soon\ne,later\n', "line 3 has 'soon' in '2'"],
])('a file whose rows are all refused gives their reason, and not %s', async (_, file, reason) => {
  await expect(read(file, { column: ['1'], timeField: '2' })).rejects.toThrow(`f has no records: ${reason}`);
});

test('a first row with a date in words is no header', async () => {
  const { times } = await read('a,03-Apr-26\nb,04-Apr-26\n', { column: ['1'], timeField: '2' });
  expect(times).toEqual([Date.UTC(2026, 3, 3), Date.UTC(2026, 3, 4)]);
});

test.each([
  ['--time-field t', '--time-field'],
  ['--column k --rate 5', '--column and --rate'],
])('lab produce -v names what it cannot be used with in %s', async (flags, named) => {
  const { stderr } = await runOn('k,t\na,0\n', `lab produce kafka t -f data ${flags} -v`);
  expect(stderr).toContain(`-v (--verbose) cannot be used with ${named}.`);
});
