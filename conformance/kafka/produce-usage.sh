S="--bootstrap-server localhost:9092"
kafka-console-producer $S
kafka-console-producer --topic produce-usage
kafka-console-producer $S --topic produce-usage --batch-size big
kafka-console-producer $S --topic produce-usage --command-config absent.properties
