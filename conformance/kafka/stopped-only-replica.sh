S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic stopped-only-replica --replica-assignment 3
echo before | kafka-console-producer $S --topic stopped-only-replica
lab stop kafka 3
kafka-topics $S --describe --topic stopped-only-replica --unavailable-partitions
echo expires | kafka-console-producer $S --topic stopped-only-replica --command-property delivery.timeout.ms=4000
kafka-topics $S --create --topic stopped-only-replica-new --replication-factor 3
lab start kafka 3
sleep 5
kafka-topics $S --describe --topic stopped-only-replica
