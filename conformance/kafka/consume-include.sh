S="--bootstrap-server localhost:9092"
for name in a b; do echo $name | kafka-console-producer $S --topic consume-include-$name; done
kafka-console-consumer $S --include 'consume-include-.*' --from-beginning --max-messages 2 | sort
