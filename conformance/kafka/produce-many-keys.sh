S="--bootstrap-server localhost:9092"
kafka-topics $S --create --topic produce-many-keys --partitions 12
lab generate --count 300 --keys 60 --size 10 > keyed.txt
printf 'é:accent\n日本語:kanji\n🙂:emoji\n:empty\n a:space\n' >> keyed.txt
kafka-console-producer $S --topic produce-many-keys --reader-property parse.key=true --reader-property key.separator=: < keyed.txt
kafka-console-consumer $S --topic produce-many-keys --from-beginning --max-messages 305 --formatter-property print.key=true --formatter-property print.partition=true --formatter-property print.value=false | sort -u
