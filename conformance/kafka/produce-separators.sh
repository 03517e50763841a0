S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-separators
printf 'a:b:c\n:v\nk:\n x : y \n' | kafka-console-producer $S --topic produce-separators --reader-property parse.key=true --reader-property key.separator=:
printf 'tab\tby default\n' | kafka-console-producer $S --topic produce-separators --reader-property parse.key=true
kafka-console-consumer $S --topic produce-separators --partition 0 --offset 0 --max-messages 5 --formatter-property print.key=true --formatter-property key.separator='|'
