S="--bootstrap-server localhost:9092"
echo hello | kafka-console-producer $S --topic produce-auto-create
kafka-topics $S --describe --topic produce-auto-create | head -n 1
kafka-get-offsets $S --topic produce-auto-create
