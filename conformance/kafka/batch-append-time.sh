S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic batch-append-time --config message.timestamp.type=LogAppendTime
echo '{"value":"a","timestamp":1700000000000}' | lab produce kafka batch-append-time --json -X enable.idempotence=false -X linger.ms=60000 -v
lab export kafka batch-append-time 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log --deep-iteration
kafka-console-consumer $S --topic batch-append-time --partition 0 --offset 0 --max-messages 1 --formatter-property print.timestamp=true
