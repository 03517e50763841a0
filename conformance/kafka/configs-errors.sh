S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic configs-errors
kafka-configs $S --alter --topic configs-errors --add-config nonsense=1
kafka-configs $S --alter --topic configs-errors --add-config retention.ms=soon
kafka-configs $S --alter --topic configs-errors-absent --add-config retention.ms=1
kafka-configs $S --describe --topic configs-errors-absent
kafka-configs $S --alter --topic configs-errors
kafka-configs $S --topic configs-errors
