lab cluster fluvio --like current --brokers 2
fluvio topic create t -p 2
sleep 2
seq 2 | fluvio produce t
sleep 2
lab stop fluvio 5002
sleep 3
fluvio partition list
lab start fluvio 5002
sleep 5
fluvio partition list
fluvio consume t -B -d | sort
