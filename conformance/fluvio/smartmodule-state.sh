lab cluster fluvio --like current
# On produce, an aggregate starts again at each batch.
fluvio topic create t
seq 3 > numbers.txt
fluvio produce t -f numbers.txt --linger 1s --smartmodule-path fluvio_smartmodule_aggregate.wasm --aggregate-initial 10
seq 3 | fluvio produce t --smartmodule-path fluvio_smartmodule_aggregate.wasm --aggregate-initial 10
fluvio consume t -B -d
