S="--bootstrap-server localhost:9092"
echo a | kafka-console-producer $S --topic 'produce-bad-topic!'
