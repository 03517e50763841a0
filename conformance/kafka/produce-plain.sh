S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-plain
printf 'one\n\ncrlf\r\né 日本語\nlast' | kafka-console-producer $S --topic produce-plain
kafka-console-consumer $S --topic produce-plain --from-beginning --max-messages 5
