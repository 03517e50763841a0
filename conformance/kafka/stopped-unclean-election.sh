S="--bootstrap-server localhost:9092"
# Broker 3 misses a record, and is then the only replica that is up.
kafka-topics $S --create --topic stopped-unclean-election --replica-assignment 2:3
echo both | kafka-console-producer $S --topic stopped-unclean-election
lab stop kafka 3
echo lost | kafka-console-producer $S --topic stopped-unclean-election
lab stop kafka 2
lab start kafka 3
sleep 3
kafka-topics $S --describe --topic stopped-unclean-election | tail -n 1
kafka-leader-election $S --election-type unclean --topic stopped-unclean-election --partition 0
echo instead | kafka-console-producer $S --topic stopped-unclean-election
lab start kafka 2
sleep 10
kafka-console-consumer $S --topic stopped-unclean-election --partition 0 --offset 0 --max-messages 2 --formatter-property print.offset=true
kafka-log-dirs $S --describe --topic-list stopped-unclean-election | grep -o '"size":[0-9]*'
