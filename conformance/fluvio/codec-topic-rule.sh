lab cluster fluvio --like current
fluvio topic create snappy --compression-type snappy
fluvio topic create plain --compression-type none
echo abc | fluvio produce snappy
echo abc | fluvio produce snappy --compression SNAPPY
echo abc | fluvio produce snappy --compression lz4
echo abc | fluvio produce snappy --compression none
echo abc | fluvio produce plain --compression gzip
sleep 2
fluvio partition list
