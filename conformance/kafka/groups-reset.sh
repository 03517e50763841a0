S="--bootstrap-server localhost:9092"
seq 0 9 | kafka-console-producer $S --topic groups-reset
R="kafka-consumer-groups $S --group groups-reset --topic groups-reset --reset-offsets"
$R --to-offset 6 --execute
$R --shift-by -2 --execute
$R --to-earliest --dry-run
$R --to-latest
$R --to-offset 99 --dry-run
kafka-console-consumer $S --topic groups-reset --group groups-reset --max-messages 1
