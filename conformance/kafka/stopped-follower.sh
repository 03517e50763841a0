S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic stopped-follower --replica-assignment 1:2:3
echo before | kafka-console-producer $S --topic stopped-follower
lab stop kafka 2
echo during | kafka-console-producer $S --topic stopped-follower
kafka-topics $S --describe --topic stopped-follower --under-replicated-partitions
lab start kafka 2
sleep 10
kafka-topics $S --describe --topic stopped-follower
kafka-log-dirs $S --describe --topic-list stopped-follower --broker-list 2
