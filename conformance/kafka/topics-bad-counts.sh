S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic topics-bad-counts --replication-factor 4
kafka-topics $S --create --topic topics-bad-counts --partitions 0
kafka-topics $S --create --topic topics-bad-counts --replication-factor 0
kafka-topics $S --create --topic topics-bad-counts --partitions many
