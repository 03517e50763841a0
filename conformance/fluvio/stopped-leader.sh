lab cluster fluvio --like current --brokers 3
fluvio topic create t -r 2
sleep 3
seq 3 | fluvio produce t --isolation read_committed
sleep 2
lab stop fluvio 5002
sleep 5
fluvio partition list
echo 4 | fluvio produce t
sleep 2
fluvio partition list
fluvio consume t -B -d --isolation read_committed
lab start fluvio 5002
sleep 15
fluvio partition list
fluvio consume t -B -d
