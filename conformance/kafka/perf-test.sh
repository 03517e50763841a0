S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic perf-test
kafka-producer-perf-test $S --topic perf-test --num-records 1000 --record-size 30 --throughput -1 --reporting-interval 60000 --command-property acks=1 linger.ms=10
kafka-get-offsets $S --topic perf-test
kafka-console-consumer $S --topic perf-test --partition 0 --offset 0 --max-messages 3
