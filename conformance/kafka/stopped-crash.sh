S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic stopped-crash --replica-assignment 3:2:1
echo before | kafka-console-producer $S --topic stopped-crash
lab stop kafka 3 --crash
sleep 15
kafka-topics $S --describe --topic stopped-crash
echo during | kafka-console-producer $S --topic stopped-crash
kafka-get-offsets $S --topic stopped-crash
lab start kafka 3
