lab cluster fluvio --like current
fluvio smartmodule list
fluvio smartmodule create upper --wasm-file fluvio_smartmodule_map.wasm
fluvio smartmodule create my_map --wasm-file fluvio_smartmodule_map.wasm
fluvio sm list
fluvio topic create t
echo one | fluvio produce t --smartmodule upper
echo two | fluvio produce t --smartmodule absent
echo three | fluvio produce t
fluvio consume t -B -d
fluvio consume t -B -d --smartmodule upper
fluvio smartmodule delete upper
fluvio smartmodule delete upper
