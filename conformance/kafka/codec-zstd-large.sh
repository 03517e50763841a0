S="--bootstrap-server localhost:9092"
# A batch of several of the codec's blocks.
kafka-topics $S --create --topic codec-zstd-large --config retention.ms=-1
for n in {1..3000}; do echo "{\"key\":\"user-$n\",\"value\":\"order $n was paid and shipped to warehouse $n$n\",\"timestamp\":1700000000000}"; done > orders.jsonl
lab produce kafka codec-zstd-large --json -X enable.idempotence=false -X linger.ms=60000 -X compression.type=zstd -X batch.size=500000 < orders.jsonl
lab export kafka codec-zstd-large 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log
