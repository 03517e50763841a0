S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic batch-partitions --partitions 3 --config retention.ms=-1
cat > placed.jsonl <<'END'
{"key":"alice","value":"hashed","timestamp":1700000000000}
{"key":"alice","value":"chosen","partition":2,"timestamp":1700000000000}
{"keyHex":"0000002a","value":"integer","timestamp":1700000000000}
{"key":"42","value":"text","timestamp":1700000000000}
END
lab produce kafka batch-partitions --json -X enable.idempotence=false -X linger.ms=60000 -v < placed.jsonl
lab produce kafka batch-partitions --json -X enable.idempotence=false -X linger.ms=60000 -v -X acks=0 < placed.jsonl
