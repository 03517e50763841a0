S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-no-separator
printf 'a:1\nbare\nb:2\n' | kafka-console-producer $S --topic produce-no-separator --reader-property parse.key=true --reader-property key.separator=:
printf 'bare\nc:3\n' | kafka-console-producer $S --topic produce-no-separator --reader-property parse.key=true --reader-property key.separator=: --reader-property ignore.error=true
kafka-console-consumer $S --topic produce-no-separator --partition 0 --offset 0 --max-messages 3 --formatter-property print.key=true
