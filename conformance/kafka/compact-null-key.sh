S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic compact-null-key --config cleanup.policy=compact
echo keyless | kafka-console-producer $S --topic compact-null-key
kafka-get-offsets $S --topic compact-null-key
