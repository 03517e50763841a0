lab cluster fluvio --like current
fluvio topic create t
printf 'two\nlines\n' | fluvio produce t --raw
printf '\x00\x01\xfe\xffbinary' | fluvio produce t --raw --key bin
printf '' | fluvio produce t --raw
fluvio consume t -B -d -k
sleep 1
fluvio partition list
