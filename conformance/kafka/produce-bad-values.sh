S="--bootstrap-server localhost:9092"
kafka-console-producer $S --topic produce-bad-values --command-property acks=2
kafka-console-producer $S --topic produce-bad-values --command-property linger.ms=soon
kafka-console-producer $S --topic produce-bad-values --command-property batch.size=-1
kafka-console-producer $S --topic produce-bad-values --command-property enable.idempotence=yes
kafka-console-producer $S --topic produce-bad-values --command-property partitioner.class=foo.Bar
kafka-console-producer $S --topic produce-bad-values --compression-codec brotli
