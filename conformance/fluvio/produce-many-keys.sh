lab cluster fluvio --like current
fluvio topic create spread -p 7
lab generate --count 300 --keys 60 --size 10 > keyed.txt
printf 'é:accent\n日本語:kanji\n🙂:emoji\n:empty\n a:space\n' >> keyed.txt
fluvio produce spread --key-separator : -f keyed.txt
fluvio consume spread -B -d -F '{{key}} {{partition}}' | sort -u
