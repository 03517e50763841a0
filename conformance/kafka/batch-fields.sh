S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic batch-fields --config retention.ms=-1
cat > fields.jsonl <<'END'
{"key":"a","value":"first","timestamp":1700000000500,"headers":[["h","1"],["h",null],["é",""]]}
{"value":"earlier","timestamp":1700000000000}
{"key":"gone","timestamp":1700000090000}
{"key":"","value":"","timestamp":1700000000501}
END
lab produce kafka batch-fields --json -X enable.idempotence=false -X linger.ms=60000 -v < fields.jsonl
lab export kafka batch-fields 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log --print-data-log
kafka-console-consumer $S --topic batch-fields --partition 0 --offset 0 --max-messages 4 --formatter-property print.timestamp=true --formatter-property print.headers=true --formatter-property print.key=true
