S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic offsets-by-time --config retention.ms=-1
for time in 1000 5000 3000; do echo "{\"value\":\"v\",\"timestamp\":170000000$time}"; done | lab produce kafka offsets-by-time --json -X enable.idempotence=false -X linger.ms=60000
for time in 1700000000000 1700000002000 1700000009000 max-timestamp -1; do kafka-get-offsets $S --topic offsets-by-time --time $time; done
kafka-get-offsets $S --topic offsets-by-time --time soon
