S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-config-file
cat > producer.properties <<'END'
# A comment
acks : 1
compression.type gzip
topic.name=ignored
END
printf 'parse.key=true\nkey.separator=,\n' > reader.properties
echo k,v | kafka-console-producer $S --topic produce-config-file --command-config producer.properties --reader-config reader.properties
echo k,v | kafka-console-producer $S --topic produce-config-file --command-config producer.properties --command-property acks=all
lab export kafka produce-config-file 0 > 00000000000000000000.log
kafka-dump-log --files 00000000000000000000.log --print-data-log
