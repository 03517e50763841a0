lab cluster fluvio --like current
fluvio topic create t -p 0
fluvio topic create t -r 0
fluvio topic create t -p many
fluvio topic create t --retention-time 5s
fluvio topic create t --retention-time 5
fluvio topic create t --segment-size 100
fluvio topic create t --segment-size big
fluvio topic create t --max-partition-size 1000
fluvio topic create t --segment-size 10k --max-partition-size 5k
fluvio topic create t --compression-type brotli
fluvio topic list
