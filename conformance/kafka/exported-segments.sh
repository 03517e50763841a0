# The real kafka-dump-log reads what the simulator wrote under each codec, checksums included.
S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic t
for codec in none gzip snappy lz4 zstd; do lab produce kafka t --key-separator : -f records.txt -X compression.type=$codec; done
echo '{"key":"gone","headers":[["h","1"],["h",null]]}' | lab produce kafka t --json
lab export kafka t 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log --print-data-log
