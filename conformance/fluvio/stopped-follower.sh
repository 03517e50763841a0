lab cluster fluvio --like current --brokers 2
fluvio topic create t -r 2
sleep 3
echo both | fluvio produce t --isolation read_committed
sleep 2
fluvio partition list
lab stop fluvio 5001
sleep 3
fluvio cluster spu list | sort
echo uncommitted | fluvio produce t
echo timed-out | fluvio produce t --isolation read_committed
sleep 2
fluvio partition list
lab start fluvio 5001
sleep 15
fluvio partition list
fluvio consume t -B -d --isolation read_committed
