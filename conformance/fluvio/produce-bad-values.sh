lab cluster fluvio --like current
fluvio produce t --compression brotli
fluvio produce t --batch-size 16k
fluvio produce t --max-request-size ''
fluvio produce t --isolation read-committed
fluvio produce t --delivery-semantic exactly-once
fluvio produce t -p x
