S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic codec-levels --config retention.ms=-1
for n in {1..100}; do echo "{\"key\":\"user-$n\",\"value\":\"order $n was paid and shipped to warehouse $n$n\",\"timestamp\":1700000000000}"; done > orders.jsonl
for level in 1 9; do lab produce kafka codec-levels --json -X enable.idempotence=false -X linger.ms=60000 -X compression.type=gzip -X compression.gzip.level=$level < orders.jsonl; done
for level in 1 12; do lab produce kafka codec-levels --json -X enable.idempotence=false -X linger.ms=60000 -X compression.type=zstd -X compression.zstd.level=$level < orders.jsonl; done
lab export kafka codec-levels 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log
