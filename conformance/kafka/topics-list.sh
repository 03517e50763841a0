S="--bootstrap-server localhost:9092"
for name in b A a10 a9; do kafka-topics $S --create --topic topics-list-$name; done
kafka-topics $S --list --topic 'topics-list-.*'
kafka-topics $S --list --topic 'topics-list-b,topics-list-A' --exclude-internal
kafka-topics $S --list --topic topics-list-absent
