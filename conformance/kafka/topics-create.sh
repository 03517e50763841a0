S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic create-a --replica-assignment 1:2:3,2:3:1,3:1:2
kafka-topics $S --describe --topic create-a
kafka-topics $S --create --topic create-a
kafka-topics $S --create --topic create-a --if-not-exists
