S="--bootstrap-server localhost:9092"
seq 0 5 | kafka-console-producer $S --topic consume-offsets
kafka-console-consumer $S --topic consume-offsets --partition 0 --offset 4 --max-messages 2
kafka-console-consumer $S --topic consume-offsets --partition 0 --offset earliest --max-messages 1
kafka-console-consumer $S --topic consume-offsets --partition 0 --from-beginning --max-messages 1
