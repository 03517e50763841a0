S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic compact-active-segment --config cleanup.policy=compact --config min.cleanable.dirty.ratio=0.01
printf 'a:1\na:2\n' | kafka-console-producer $S --topic compact-active-segment --reader-property parse.key=true --reader-property key.separator=:
sleep 20
kafka-console-consumer $S --topic compact-active-segment --partition 0 --offset 0 --max-messages 2
