S="--bootstrap-server localhost:9092"
kafka-topics $S
kafka-topics $S --list --describe
kafka-topics $S --create
kafka-topics --list
kafka-topics $S --list --nonsense
kafka-topics --zookeeper localhost:2181 --list
kafka-topics $S --create --topic
