S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-bad-headers
echo 'no delimiter' | kafka-console-producer $S --topic produce-bad-headers --reader-property parse.headers=true
printf 'pair\tvalue\n' | kafka-console-producer $S --topic produce-bad-headers --reader-property parse.headers=true
echo x | kafka-console-producer $S --topic produce-bad-headers --reader-property parse.headers=true --reader-property parse.key=true --reader-property headers.delimiter=,
