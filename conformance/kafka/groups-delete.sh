S="--bootstrap-server localhost:9092"
echo a | kafka-console-producer $S --topic groups-delete
kafka-console-consumer $S --topic groups-delete --group groups-delete --from-beginning --max-messages 1
kafka-consumer-groups $S --delete --group groups-delete
kafka-consumer-groups $S --delete --group groups-delete
kafka-consumer-groups $S --describe --group groups-delete
