S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic configs-alter
kafka-configs $S --describe --topic configs-alter
kafka-configs $S --alter --entity-type topics --entity-name configs-alter --add-config 'min.insync.replicas=2,cleanup.policy=[compact,delete],retention.ms=1000000,segment.bytes=2000000,max.message.bytes=5000,compression.type=zstd'
kafka-configs $S --describe --entity-type topics --entity-name configs-alter
kafka-configs $S --alter --topic configs-alter --delete-config cleanup.policy,retention.ms,segment.ms
kafka-topics $S --describe --topic configs-alter | head -n 1
