S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic batch-sequences --config retention.ms=-1
for n in {1..7}; do echo "{\"key\":\"user-$n\",\"value\":\"order $n was paid and shipped to warehouse $n$n\",\"timestamp\":1700000000000}"; done > orders.jsonl
lab produce kafka batch-sequences --json -X batch.size=250 -X linger.ms=60000 < orders.jsonl
lab export kafka batch-sequences 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log --deep-iteration
