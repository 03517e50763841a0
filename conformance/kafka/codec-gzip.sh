S="--bootstrap-server localhost:9092"
# With fixed timestamps and no producer id, the checksum proves every byte.
kafka-topics $S --create --topic codec-gzip --config retention.ms=-1
for n in {1..100}; do echo "{\"key\":\"user-$n\",\"value\":\"order $n was paid and shipped to warehouse $n$n\",\"timestamp\":1700000000000}"; done > orders.jsonl
head -n 1 orders.jsonl | lab produce kafka codec-gzip --json -X enable.idempotence=false -X linger.ms=60000 -X compression.type=gzip
lab produce kafka codec-gzip --json -X enable.idempotence=false -X linger.ms=60000 -X compression.type=gzip < orders.jsonl
lab export kafka codec-gzip 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log
kafka-console-consumer $S --topic codec-gzip --partition 0 --offset 99 --max-messages 2
