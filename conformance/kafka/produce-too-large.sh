S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-too-large --config max.message.bytes=1000
lab generate --count 1 --size 2000000 | kafka-console-producer $S --topic produce-too-large
lab generate --count 1 --size 2000 | kafka-console-producer $S --topic produce-too-large
lab generate --count 1 --size 2000 | kafka-console-producer $S --topic produce-too-large --sync
lab generate --count 1 --size 50000 | kafka-console-producer $S --topic produce-too-large --max-memory-bytes 40000
kafka-get-offsets $S --topic produce-too-large
