# The keyed example of Fluvio's documentation.
lab cluster fluvio --like current
fluvio topic create multi-keys -p 5
fluvio produce multi-keys --key-separator=":" -f records.txt --linger 500ms
sleep 2
fluvio partition list
fluvio consume multi-keys -B -d -p3 --key-value
