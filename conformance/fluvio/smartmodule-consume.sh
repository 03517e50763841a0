lab cluster fluvio --like current
fluvio topic create t
seq 6 > numbers.txt
fluvio produce t -f numbers.txt --linger 1s
fluvio consume t -B -d -F '{{offset}} {{value}}' --smartmodule-path fluvio_smartmodule_filter_map.wasm
fluvio consume t -B -d -F '{{offset}} {{value}}' --smartmodule-path fluvio_smartmodule_aggregate.wasm --aggregate-initial 100
fluvio consume t -B -d -F '{{offset}} {{value}}' --smartmodule-path fluvio_smartmodule_filter.wasm -e key=5
