S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic leader-election --replica-assignment 1:2
kafka-leader-election $S --election-type preferred --topic leader-election --partition 0
kafka-leader-election $S --election-type preferred --topic leader-election --partition 5
