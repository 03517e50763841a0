lab cluster fluvio --like current
fluvio topic create tuned -p 2 --compression-type gzip --retention-time 1h30m --segment-size 2Ki --max-partition-size 1M
fluvio topic list
fluvio topic describe tuned
fluvio topic delete tuned
fluvio topic create trial --dry-run
fluvio topic list
fluvio topic create racks --partitions 2 --replication 1 --ignore-rack-assignment
fluvio topic describe racks
