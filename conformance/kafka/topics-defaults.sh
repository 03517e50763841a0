S="--bootstrap-server localhost:9092"
kafka-topics.sh $S --create --topic topics-defaults
kafka-topics.sh $S --describe --topic topics-defaults | cut -f 1-4 | grep -v Leader
kafka-topics.sh $S --create --topic topics-defaults-wide --partitions 6 --replication-factor 3
kafka-topics.sh $S --describe --topic topics-defaults-wide | grep -o 'Leader: [0-9]' | sort
