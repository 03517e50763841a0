S="--bootstrap-server localhost:9092"
kafka-consumer-groups $S
kafka-consumer-groups $S --reset-offsets --group groups-usage --topic groups-usage --execute
kafka-consumer-groups $S --reset-offsets --group groups-usage --to-earliest --execute
