S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic topics-alter --partitions 2
kafka-topics $S --alter --topic topics-alter --partitions 3
kafka-get-offsets $S --topic topics-alter
kafka-topics $S --alter --topic topics-alter --partitions 3
kafka-topics $S --alter --topic topics-alter --partitions 2
kafka-topics $S --alter --topic topics-alter --partitions 4 --config retention.ms=1
kafka-topics $S --alter --topic topics-alter
