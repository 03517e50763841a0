S="--bootstrap-server localhost:9092"
kafka-console-producer $S --topic produce-bad-combinations --command-property enable.idempotence=true --command-property acks=1
kafka-console-producer $S --topic produce-bad-combinations --command-property enable.idempotence=true --command-property retries=0
kafka-console-producer $S --topic produce-bad-combinations --command-property max.in.flight.requests.per.connection=6
kafka-console-producer $S --topic produce-bad-combinations --command-property delivery.timeout.ms=100
kafka-console-producer --bootstrap-server localhost --topic produce-bad-combinations
