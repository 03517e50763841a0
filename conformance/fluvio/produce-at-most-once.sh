lab cluster fluvio --like current
fluvio topic create t
cat records.txt | fluvio produce t --delivery-semantic at-most-once --linger 2s
sleep 2
fluvio partition list
echo more | fluvio produce t --delivery-semantic AtLeastOnce --isolation read_committed
fluvio consume t -T 2 -d
