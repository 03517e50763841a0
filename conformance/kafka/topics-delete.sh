S="--bootstrap-server localhost:9092"
echo old | kafka-console-producer $S --topic topics-delete
kafka-topics $S --delete --topic topics-delete
kafka-topics $S --list --topic topics-delete
kafka-topics $S --create --topic topics-delete
kafka-get-offsets $S --topic topics-delete
