S="--bootstrap-server localhost:9092"
echo a | kafka-console-producer $S --topic consume-no-reset
kafka-console-consumer $S --topic consume-no-reset --group consume-no-reset --command-property auto.offset.reset=none
kafka-console-consumer $S --topic consume-no-reset --from-beginning --command-property auto.offset.reset=latest
