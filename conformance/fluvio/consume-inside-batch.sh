lab cluster fluvio --like current
fluvio topic create t
fluvio produce t -f records.txt --linger 500ms --compression gzip
fluvio consume t -d --start 7
fluvio consume t -d -T 1
fluvio consume t -B -d --maxbytes 10000 | wc -l
