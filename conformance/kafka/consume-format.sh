S="--bootstrap-server localhost:9092"
printf 'k:v\nnil:nil\n' | kafka-console-producer $S --topic consume-format --reader-property parse.key=true --reader-property key.separator=: --reader-property null.marker=nil
C="kafka-console-consumer $S --topic consume-format --partition 0 --offset 0 --max-messages 2"
F=--formatter-property
$C $F print.value=true $F print.key=true $F print.headers=true $F print.epoch=true $F print.delivery=true $F print.offset=true $F print.partition=true $F print.timestamp=true
$C $F print.key=true $F key.separator=' = ' $F line.separator=';' $F null.literal=NONE
$C $F print.value=false $F print.offset=true
