S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic configs-all
kafka-configs $S --describe --topic configs-all --all
