S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic offsets-filters --partitions 12
kafka-console-producer $S --topic offsets-filters --reader-property parse.key=true --reader-property key.separator=: < records.txt
kafka-get-offsets $S --topic offsets-filters
kafka-get-offsets $S --topic offsets-filters --partitions 1,11 --time earliest
kafka-get-offsets $S --topic-partitions offsets-filters:2-5
kafka-get-offsets $S --topic offsets-filters-absent
