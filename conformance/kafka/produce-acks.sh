S="--bootstrap-server localhost:9092"
# Only acks=all keeps idempotence, and so a producer id.
kafka-topics $S --create --topic produce-acks
for acks in 0 1 all; do echo acks-$acks | kafka-console-producer $S --topic produce-acks --request-required-acks $acks; done
lab export kafka produce-acks 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log --print-data-log
