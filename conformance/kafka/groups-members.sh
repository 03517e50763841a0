S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic groups-members --partitions 3
kafka-console-consumer $S --topic groups-members --group groups-members --command-property client.id=a > /dev/null 2>&1 &
A=$!
kafka-console-consumer $S --topic groups-members --group groups-members --command-property client.id=b > /dev/null 2>&1 &
B=$!
sleep 40
kafka-consumer-groups $S --describe --group groups-members | sort
kafka-consumer-groups $S --describe --group groups-members --members | sort
kafka-consumer-groups $S --describe --group groups-members --state | grep -o 'range.*'
kafka-consumer-groups $S --group groups-members --topic groups-members --reset-offsets --to-earliest --execute
kafka-consumer-groups $S --delete --group groups-members
kill $A $B
wait
kafka-consumer-groups $S --describe --group groups-members --members
