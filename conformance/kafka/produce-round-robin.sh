S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-round-robin --partitions 5
kafka-console-producer $S --topic produce-round-robin --reader-property parse.key=true --reader-property key.separator=: --command-property partitioner.class=org.apache.kafka.clients.producer.RoundRobinPartitioner < records.txt
kafka-get-offsets $S --topic produce-round-robin
