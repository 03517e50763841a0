S="--bootstrap-server localhost:9092"
kafka-console-consumer $S
kafka-console-consumer $S --topic consume-usage --offset 1
kafka-console-consumer $S --topic consume-usage --partition 0 --offset 1 --from-beginning
kafka-console-consumer $S --topic consume-usage --partition 0 --group g
kafka-console-consumer $S --topic consume-usage --partition 0 --offset soon
kafka-console-consumer --topic consume-usage
