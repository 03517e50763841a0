S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic stopped-min-isr --replica-assignment 1:2 --config min.insync.replicas=2
echo before | kafka-console-producer $S --topic stopped-min-isr
kafka-topics $S --describe --topic stopped-min-isr --at-min-isr-partitions
lab stop kafka 2
kafka-topics $S --describe --topic stopped-min-isr --under-min-isr-partitions
echo refused | kafka-console-producer $S --topic stopped-min-isr
echo hidden | kafka-console-producer $S --topic stopped-min-isr --request-required-acks 1
kafka-get-offsets $S --topic stopped-min-isr
lab start kafka 2
sleep 10
kafka-topics $S --describe --topic stopped-min-isr
kafka-console-consumer $S --topic stopped-min-isr --partition 0 --offset 0 --max-messages 2
