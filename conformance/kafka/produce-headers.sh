S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-headers
printf 'h1:v1,h2:NIL,h1:again\talice\thi\nNIL\tNIL\tNIL\n' | kafka-console-producer $S --topic produce-headers --reader-property parse.headers=true --reader-property parse.key=true --reader-property null.marker=NIL
printf 'a=1;b=2|value\n' | kafka-console-producer $S --topic produce-headers --reader-property parse.headers=true --reader-property headers.delimiter='|' --reader-property headers.separator=';' --reader-property headers.key.separator==
kafka-console-consumer $S --topic produce-headers --partition 0 --offset 0 --max-messages 3 --formatter-property print.key=true --formatter-property print.headers=true
