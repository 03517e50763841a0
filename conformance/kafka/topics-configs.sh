S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic topics-configs --replica-assignment 1:2:3 --config retention.ms=86400000 --config cleanup.policy=compact,delete --config min.insync.replicas=2 --config compression.type=lz4 --config segment.bytes=1048576 --config max.message.bytes=2000 --config retention.bytes=5000000 --config delete.retention.ms=100 --config segment.ms=60000 --config message.timestamp.type=LogAppendTime --config unclean.leader.election.enable=true --config min.cleanable.dirty.ratio=0.1 --config min.compaction.lag.ms=1 --config max.compaction.lag.ms=100000
kafka-topics $S --describe --topic topics-configs
kafka-topics $S --describe --topic topics-configs --topics-with-overrides
