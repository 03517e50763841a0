S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic log-dirs --replica-assignment 1:2
echo hello world | kafka-console-producer $S --topic log-dirs
kafka-log-dirs $S --describe --topic-list log-dirs
kafka-log-dirs $S --describe --topic-list log-dirs --broker-list 2
kafka-log-dirs $S --describe --broker-list 9
