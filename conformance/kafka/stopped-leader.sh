S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic stopped-leader --replica-assignment 2:3:1
echo before | kafka-console-producer $S --topic stopped-leader
lab stop kafka 2
kafka-topics $S --describe --topic stopped-leader
echo during | kafka-console-producer $S --topic stopped-leader
lab start kafka 2
sleep 10
lab export kafka stopped-leader 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log
kafka-console-consumer $S --topic stopped-leader --partition 0 --offset 0 --max-messages 2
