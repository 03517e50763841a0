lab cluster fluvio --like current --brokers 3
fluvio topic create t -r 2
sleep 3
seq 3 | fluvio produce t --isolation read_committed
sleep 2
fluvio partition list
fluvio consume t -B -d --isolation read_committed
