S="--bootstrap-server localhost:9092"
# The last record rolls the segment, which lets the cleaner at the others.
kafka-topics $S --create --topic compact-cleaning --config cleanup.policy=compact --config segment.ms=1000 --config min.cleanable.dirty.ratio=0.01
printf 'a:1\nb:1\na:2\nc:1\nb:NIL\na:3\n' | kafka-console-producer $S --topic compact-cleaning --reader-property parse.key=true --reader-property key.separator=: --reader-property null.marker=NIL
sleep 2
echo a:4 | kafka-console-producer $S --topic compact-cleaning --reader-property parse.key=true --reader-property key.separator=:
sleep 35
kafka-console-consumer $S --topic compact-cleaning --partition 0 --offset 0 --max-messages 4 --formatter-property print.key=true --formatter-property print.offset=true
kafka-get-offsets $S --topic compact-cleaning --time earliest
