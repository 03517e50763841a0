S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic perf-test-payloads
kafka-producer-perf-test $S --topic perf-test-payloads --num-records 3 --payload-monotonic --throughput 100 --reporting-interval 60000
kafka-producer-perf-test $S --topic perf-test-payloads --num-records 5 --payload-file records.txt --throughput -1 --reporting-interval 60000 | grep -v '^Reading'
kafka-console-consumer $S --topic perf-test-payloads --partition 0 --offset 0 --max-messages 8
