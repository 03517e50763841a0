S="--bootstrap-server localhost:9092"
seq 3 | kafka-console-producer $S --topic groups-independent
kafka-console-consumer $S --topic groups-independent --group groups-independent-a --from-beginning --max-messages 2
kafka-console-consumer $S --topic groups-independent --group groups-independent-b --from-beginning --max-messages 1 --command-property group.protocol=consumer
kafka-consumer-groups $S --describe --group groups-independent-a --group groups-independent-b
