S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-ignore-keys --partitions 5
kafka-console-producer $S --topic produce-ignore-keys --reader-property parse.key=true --reader-property key.separator=: --command-property partitioner.ignore.keys=true < records.txt
kafka-get-offsets $S --topic produce-ignore-keys | cut -d : -f 3 | sort -n
