lab cluster fluvio --like current
fluvio topic create t -p 3
seq 0 8 | fluvio produce t
fluvio consume t -B -d -p 1
fluvio consume t -B -d -p 0 -p 2 | sort
fluvio consume t -B -d -A | sort
fluvio consume t -T 1 -d | sort
