S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-sync
seq 3 | kafka-console-producer $S --topic produce-sync --sync --timeout 0
lab export kafka produce-sync 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log
