lab cluster fluvio --like current
fluvio topic create wide -p 12
fluvio topic create a
sleep 2
fluvio partition list
