// The expected values are those of GNU bash 5.2.15, coreutils 9.1 and grep 3.8 on x86-64, with LC_ALL=C.UTF-8.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's own
import { expect, test } from 'vitest';
import { runScript } from '..';

test.each([
  [
    'for i in 4 5; do echo "key$((i % 3)):$(( ($i - 1) * -2 + ${i} / 2 + none ))"; done',
    'key1:-4\nkey2:-6\n',
    0,
    false,
  ],
  ['echo $((-7 / 2)) $((-7 % 2)) $((9223372036854775807 + 1))', '-3 -1 -9223372036854775808\n', 0, false],
  [
    'mkdir -p d/x-0 d/y-0; touch a.txt b.md .c.txt d/x-0/1.log d/y-0/2.log; echo [ *.md d/*/*.log d/x*/ d/*/2.log no*.q "*.md" ]; for f in d/*-0/*; do echo $f; done',
    '[ b.md d/x-0/1.log d/y-0/2.log d/x-0/ d/y-0/2.log no*.q *.md ]\nd/x-0/1.log\nd/y-0/2.log\n',
    0,
    false,
  ],
  ["seq 400 > n; seq 3000 > m; ls -lh m n | awk '{print $(NF > 2 ? 5 : 1)}'", '14K\n1.5K\n', 0, false],
  ["printf '%.1s%c%c%c' é é 😀 '' | wc -c", '4\n', 0, false],
  ["printf '%5b|%.1b|%b\\n' a abc 'a\\101'; printf '%b|\\n' 'a\\cb' c", '    a|a|aA\na', 0, false],
  ["printf '\\?\\E\\n'; printf '%%d\\\\%%\\n'; printf -- '-%s\\n' a", '?\u001b\n%d\\%\n-a\n', 0, false],
  [
    "printf '%f %.0f %.20f %f %f\\n' 1e21 9007199254740993 0.1 -0 \"'a\"",
    '1000000000000000000000.000000 9007199254740993 0.10000000000000000000 -0.000000 97.000000\n',
    0,
    false,
  ],
  ["printf '%.1f %.1f %.1f %.2f %.2f\\n' 0.35 0.15 0.45 2.675 1.115", '0.3 0.2 0.4 2.67 1.12\n', 0, false],
  [
    "printf '%g %g %g %g %g %.2g %.1g\\n' 0 999999.5 0.0001 1e100 1234565 0.125 2.5",
    '0 1e+06 0.0001 1e+100 1.23456e+06 0.12 2\n',
    0,
    false,
  ],
  ["printf '%.0d|%-6.1f|%+08.2f|% g\\n' 0 1 -2.5 3", '|1.0   |-0002.50| 3\n', 0, false],
  ["printf '%u %x\\n' 18446744073709551615 -9223372036854775808", '18446744073709551615 8000000000000000\n', 0, false],
  ["printf '-a\\n'", '', 2, true],
  ['x=1; (x=2; echo $x; exit 3); echo $? $x', '2\n3 1\n', 0, false],
  ['(echo b; echo a) | sort', 'a\nb\n', 0, false],
  ['set -e; (false; echo no); echo never', '', 1, false],
  ['seq 2000000 | wc', '2000000 2000000 14888896\n', 0, false],
  ['time x=5; echo $x; time (seq 2 | wc -l); time false', '5\n2\n', 1, true],
  [
    "printf 'a\\nb\\nb\\nd' > x; printf 'b\\nc\\nd\\ne\\n' > y; comm x y; comm -12 x y; comm -23 x y; cat x | comm -3 - y",
    'a\n\t\tb\nb\n\tc\n\t\td\n\te\nb\nd\na\nb\na\nb\n\tc\n\te\n',
    0,
    false,
  ],
  ['touch x; comm x nope', '', 1, true],
  [
    "seq -ws, 8 10; seq -- 2; seq -s -1 3; seq -f 'k\\n%.1f%%' -1 0",
    '08,09,10\n1\n2\n1-12-13\nk\\n-1.0%\nk\\n0.0%\n',
    0,
    false,
  ],
  ["seq -f '%g%g' 2 || seq -f %s 2 || seq -w -f %g 2 || seq 3 -s", '', 1, true],
  ["echo a=b | cut -d= -f2; printf 'a=2\\nb=1\\n' | sort -t= -k2", 'b\nb=1\na=2\n', 0, false],
  ['echo abc | cut -c1 -d: || echo abc | cut -c1 -s', '', 1, true],
  ["printf 'x \\xff\\nx \\xfe\\n' | sort -k2 -u | wc -l", '2\n', 0, false],
  ["printf 'a\\xc2\\xa0z b\\na\\xc2\\xa0y c\\n' | sort -k2 | cut -d' ' -f2", 'b\nc\n', 0, false],
  [
    "printf '%s\\n' 9007199254740993.5 9007199254740993.4 -10000000000000000001 -10000000000000000002 0.0 -0 | sort -nu",
    '-10000000000000000002\n-10000000000000000001\n0.0\n9007199254740993.4\n9007199254740993.5\n',
    0,
    false,
  ],
  ['echo a > f; sort f nope', '', 2, true],
  [
    'echo a > f; cat f | wc -l f -; cat f | grep a f -; cat f | head -n1 f -',
    '      1 f\n      1 -\n      2 total\nf:a\n(standard input):a\n==> f <==\na\n\n==> standard input <==\na\n',
    0,
    false,
  ],
  [
    "echo a | grep '[^^]'; echo € | grep '[[:graph:]]'; echo '𝒜a a' | grep -o '\\<a'; echo aa | grep -E 'a{2\\}'",
    'a\n€\na\n',
    1,
    false,
  ],
  ["echo a | grep 'a\\)' || echo a | grep 'a\\{1' || echo a | grep '[:alpha:]'", '', 2, true],
  [
    "printf '%032d1%032d1\\n' 0 0 | grep -oE '0{32}|1'; printf '%071d\\n' 1 | grep -oE '(00)*1|0'",
    '00000000000000000000000000000000\n1\n00000000000000000000000000000000\n1\n00000000000000000000000000000000000000000000000000000000000000000000001\n',
    0,
    false,
  ],
  [
    'y=\'p q\'; printf \'[%s]\' ${x:-"a  b"} ${x:-""} ${x:-a $y"$y" b\\ c} ${x:-}',
    '[a  b][][a][p][qp q][b c]',
    0,
    false,
  ],
  ["echo a > $nope || x='a b'; echo a > $x", '', 1, true],
  ["x='\ta'; cat <<-E\n\t$x\tb\n\tE", '\ta\tb\n', 0, false],
  ['echo a && # c\n\necho b | # c\ncat', 'a\nb\n', 0, false],
  [
    'for i in 1; do\necho done\nfor j in 2; do echo $j; done done\necho "a\n\\"b\\\\"\necho c',
    'done\n2\na\n"b\\\nc\n',
    0,
    false,
  ],
  ['echo {1..2}a{3..2}{09..10}', '1a309 1a310 1a209 1a210 2a309 2a310 2a209 2a210\n', 0, false],
  [
    'set -e; for i in 1 2; do false; echo a; done || echo b; for i in 1; do false && true; done; echo c',
    'a\na\nc\n',
    0,
    false,
  ],
  ['set -e; for i in 1; do for j in 2; do false; done; echo no; done', '', 1, false],
  ['set -o errexit; false; echo a', '', 1, false],
  ['exit abc; echo a', '', 2, true],
  ['true a -x && export 1a=b', '', 1, true],
  ['echo > f; echo > g; ls g f', 'f\ng\n', 0, false],
])('as in bash: %j', async (script, ...expected) => {
  const { stdout, stderr, status } = await runScript(script);
  expect([stdout, status, stderr !== '']).toEqual(expected);
});
