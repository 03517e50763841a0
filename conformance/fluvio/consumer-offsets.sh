lab cluster fluvio --like current
fluvio consumer list
fluvio topic create t
seq 3 | fluvio produce t
fluvio consume t -B -d -c reader
seq 4 5 | fluvio produce t
fluvio consume t -B -d -c reader
fluvio consume t -B -d -c reader
fluvio consumer list | cut -c 1-36
fluvio consume t --start 3 -d -c reader
fluvio consumer delete reader
fluvio consumer delete reader
fluvio consumer list
