S="--bootstrap-server localhost:9092"
# Which partition is drawn is random, so only the counts are shown.
kafka-topics $S --create --topic produce-sticky --partitions 4
seq 100 | kafka-console-producer $S --topic produce-sticky
kafka-get-offsets $S --topic produce-sticky | cut -d : -f 3 | sort -n
