lab cluster fluvio --like current
fluvio topic create t
seq 0 5 | fluvio produce t
fluvio consume t --start 1 --end 3
fluvio consume t -B -d --end 1
fluvio consume t -B -d --end 100
fluvio consume t --start 4 --end 2
