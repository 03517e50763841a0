# To check each record of a batch, the real kafka-dump-log must decompress all of its blocks.
S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic t
for codec in gzip snappy lz4 zstd; do lab generate --count 4 --size 70000 | lab produce kafka t -X compression.type=$codec -X batch.size=500000; done
lab export kafka t 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log --deep-iteration
