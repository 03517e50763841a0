S="--bootstrap-server localhost:9092"
kafka-topics $S --describe --topic topics-absent
kafka-topics $S --delete --topic topics-absent
kafka-topics $S --delete --topic topics-absent --if-exists
kafka-topics $S --alter --topic topics-absent --partitions 2
kafka-topics $S --describe --topic topics-absent --if-exists
