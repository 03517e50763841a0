S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-old-flags
echo 'acks=1' > client.properties
echo k:v | kafka-console-producer $S --topic produce-old-flags --property parse.key=true --property key.separator=: --producer-property linger.ms=1 --producer.config client.properties
echo v | kafka-console-producer $S --topic produce-old-flags --property parse.key=false --reader-property parse.key=false
kafka-console-producer --broker-list localhost:9092 --topic produce-old-flags
kafka-console-consumer $S --topic produce-old-flags --from-beginning --max-messages 1 --property print.key=true --consumer-property client.id=old
