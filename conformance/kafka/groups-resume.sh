S="--bootstrap-server localhost:9092"
seq 5 | kafka-console-producer $S --topic groups-resume
kafka-console-consumer $S --topic groups-resume --group groups-resume --from-beginning --max-messages 3
kafka-consumer-groups $S --describe --group groups-resume
kafka-console-consumer $S --topic groups-resume --group groups-resume --from-beginning --max-messages 2
kafka-consumer-groups $S --describe --group groups-resume
kafka-consumer-groups $S --list | grep groups-resume
