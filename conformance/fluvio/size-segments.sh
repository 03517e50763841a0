lab cluster fluvio --like current
fluvio topic create t --segment-size 1024
lab generate --count 12 --size 200 | fluvio produce t
lab generate --count 1 --size 2000 | fluvio produce t
sleep 2
fluvio partition list
fluvio consume t -B -d -F '{{offset}}'
