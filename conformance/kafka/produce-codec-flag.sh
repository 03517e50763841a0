S="--bootstrap-server localhost:9092"
# The console producer overwrites a compression.type property. Only its flag works.
kafka-topics $S --create --topic produce-codec-flag
echo hello world | kafka-console-producer $S --topic produce-codec-flag --command-property compression.type=zstd
echo hello world | kafka-console-producer $S --topic produce-codec-flag --compression-codec
for codec in snappy lz4 zstd; do echo hello world | kafka-console-producer $S --topic produce-codec-flag --compression-codec $codec; done
lab export kafka produce-codec-flag 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log
