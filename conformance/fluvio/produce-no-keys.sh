lab cluster fluvio --like current
fluvio topic create multi-no-keys -p 5
fluvio produce multi-no-keys -f records.txt --linger 500ms
sleep 2
fluvio partition list
printf 'a\nb\n' | fluvio produce multi-no-keys
fluvio consume multi-no-keys -B -d -F '{{partition}} {{offset}} {{value}}' | sort
