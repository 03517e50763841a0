S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic batch-size --config retention.ms=-1
for n in {1..600}; do echo "{\"key\":\"user-$n\",\"value\":\"order $n was paid and shipped to warehouse $n$n\",\"timestamp\":1700000000000}"; done > orders.jsonl
lab produce kafka batch-size --json -X enable.idempotence=false -X linger.ms=60000 < orders.jsonl
head -n 8 orders.jsonl | lab produce kafka batch-size --json -X enable.idempotence=false -X linger.ms=60000 -X batch.size=250
head -n 2 orders.jsonl | lab produce kafka batch-size --json -X enable.idempotence=false -X linger.ms=60000 -X batch.size=0
lab export kafka batch-size 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log
