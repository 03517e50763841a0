import { expect, test } from 'vitest';
import { runScript } from '../engine';
import { createTopic, SERVER } from '../testing/kafka-scripts';
import { javaPattern } from './patterns';

test.each(['(a+)+b', '^(\\w+\\s?)*$', '(x+x+)+y', '(?:a|aa)*b', '(.*){20}!', '((\\d*))+x', '([é-ü]+-?){2,}'])(
  '%s is refused',
  (source) => expect(() => javaPattern(source)).toThrow('could take for ever'),
);

test.each([
  '^[a-z]+(\\.[a-z]+)*$',
  '^(?!__).*',
  '(\\d{1,3}\\.){3}\\d+',
  '(ab|cd)+',
  '[(a+)+]',
  '\\(a+\\)+',
  'c\\++',
  '[*+]',
])('%s is taken', (source) => expect(javaPattern(source)?.source).toBe(source));

test.each(['\\Qa.b\\E', '\\p{Alpha}+', '(?i)orders', '[a-z&&[^b]]', 'a*+'])(
  '%s, which only Java has, is named',
  (source) => expect(() => javaPattern(source)).toThrow('does not simulate it'),
);

const JSON_SCHEMA =
  '-X value.serializer=io.confluent.kafka.serializers.json.KafkaJsonSchemaSerializer -X schema.registry.url=x --value-schema s';

test.each([
  `kafka-topics ${SERVER} --list --topic '(a+)+b'`,
  `echo a | kafka-console-producer ${SERVER} --topic t --reader-property 'headers.separator=(a+)+b'`,
  `echo '{"properties":{"a":{"pattern":"(a+)+b"}}}' > s; echo {} | lab produce kafka t ${JSON_SCHEMA}`,
  `echo '{"patternProperties":{"(a+)+b":{}}}' > s; echo {} | lab produce kafka t ${JSON_SCHEMA}`,
])('%s', async (line) => {
  expect((await runScript(`${createTopic()}\n${line}`)).stderr).toContain('could take for ever');
});
