S="--bootstrap-server localhost:9092"
for config in nonsense=1 retention.ms=soon cleanup.policy=shred segment.bytes=1000 min.insync.replicas=0 compression.type=brotli; do kafka-topics $S --create --topic topics-bad-configs --config $config; done
kafka-topics $S --create --topic topics-bad-configs --config retention.ms
