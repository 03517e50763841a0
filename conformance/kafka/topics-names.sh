S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic topics-names.a
kafka-topics $S --create --topic topics-names_a
kafka-topics $S --create --topic 'topics-names a'
kafka-topics $S --create --topic ..
