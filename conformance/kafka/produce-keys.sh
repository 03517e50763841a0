S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-keys --partitions 5
kafka-console-producer $S --topic produce-keys --reader-property parse.key=true --reader-property key.separator=: < records.txt
kafka-get-offsets $S --topic produce-keys
kafka-console-consumer $S --topic produce-keys --from-beginning --max-messages 10 --formatter-property print.key=true --formatter-property print.partition=true --formatter-property print.offset=true | sort
