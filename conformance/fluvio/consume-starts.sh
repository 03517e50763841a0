lab cluster fluvio --like current
fluvio topic create t
seq 0 5 | fluvio produce t
fluvio consume t -d
fluvio consume t -d -H 4
fluvio consume t -d -T 2
fluvio consume t -d -T 100
fluvio consume t -d --start 3
fluvio consume t -d -H 100
