lab cluster fluvio --like current
fluvio topic create t
fluvio produce t --max-request-size 16384 --file large-data-file.txt --raw
fluvio produce t --max-request-size 16384 --compression gzip --file large-data-file.txt --raw
echo abc | fluvio produce t --max-request-size 70
echo abc | fluvio produce t --max-request-size 71
fluvio produce t --batch-size 16536 --file large-data-file.txt --raw
fluvio produce t -f records.txt --max-request-size 150 --linger 1s
sleep 2
fluvio partition list
