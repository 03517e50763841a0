S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-hot-keys --partitions 6
lab generate --count 20000 --keys 1000 --skew 1.2 --size 20 | kafka-console-producer $S --topic produce-hot-keys --reader-property parse.key=true --reader-property key.separator=: --request-timeout-ms 30000
kafka-get-offsets $S --topic produce-hot-keys
