lab cluster fluvio --like current --brokers 3
fluvio cluster spu list | sort
fluvio topic create first -p 4 -r 2
fluvio topic create second -p 3 -r 3
fluvio topic create third -p 2
sleep 4
fluvio partition list | cut -c 1-68
