lab cluster fluvio --like current
for name in mapped filtered split; do fluvio topic create $name; done
fluvio produce mapped --key-separator : -f records.txt --linger 1s --smartmodule-path fluvio_smartmodule_map.wasm
fluvio produce filtered -f records.txt --linger 1s --smartmodule-path fluvio_smartmodule_filter.wasm -e key=item
echo 'k:one two three' | fluvio produce split --key-separator : --smartmodule-path fluvio_smartmodule_array_map.wasm
for name in mapped filtered split; do fluvio consume $name -B -d -F '{{offset}} {{key}} {{value}}'; done
sleep 2
fluvio partition list
