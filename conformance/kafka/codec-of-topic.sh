S="--bootstrap-server localhost:9092"
# The leader compresses again what arrives under another codec.
kafka-topics $S --create --topic codec-of-topic --config retention.ms=-1 --config compression.type=gzip
for n in {1..50}; do echo "{\"key\":\"user-$n\",\"value\":\"order $n was paid and shipped to warehouse $n$n\",\"timestamp\":1700000000000}"; done > orders.jsonl
for codec in none lz4 gzip; do lab produce kafka codec-of-topic --json -X enable.idempotence=false -X linger.ms=60000 -X compression.type=$codec < orders.jsonl; done
kafka-configs $S --alter --topic codec-of-topic --add-config compression.type=uncompressed
lab produce kafka codec-of-topic --json -X enable.idempotence=false -X linger.ms=60000 -X compression.type=gzip < orders.jsonl
lab export kafka codec-of-topic 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log
