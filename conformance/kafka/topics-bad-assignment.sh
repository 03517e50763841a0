S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic topics-bad-assignment --replica-assignment 1:1
kafka-topics $S --create --topic topics-bad-assignment --replica-assignment 1:2,3
kafka-topics $S --create --topic topics-bad-assignment --replica-assignment 9
kafka-topics $S --create --topic topics-bad-assignment --replica-assignment 1 --partitions 1
