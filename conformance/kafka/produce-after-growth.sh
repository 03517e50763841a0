S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-after-growth --partitions 2
kafka-console-producer $S --topic produce-after-growth --reader-property parse.key=true --reader-property key.separator=: < records.txt
kafka-topics $S --alter --topic produce-after-growth --partitions 5
kafka-console-producer $S --topic produce-after-growth --reader-property parse.key=true --reader-property key.separator=: < records.txt
kafka-get-offsets $S --topic produce-after-growth
