lab cluster fluvio --like current
fluvio topic create t
echo word | fluvio produce t --smartmodule-path fluvio_smartmodule_filter_map.wasm
echo word | fluvio produce t --smartmodule-path fluvio_smartmodule_map.wasm -e nonsense
printf '2\nword\n4\n' | fluvio produce t
fluvio consume t -B -d --smartmodule-path fluvio_smartmodule_filter_map.wasm
