lab cluster fluvio --like current
# One record a batch, so that no timestamp delta enters the compressed bytes. The last command shows those bytes.
for name in small events large viewer; do fluvio topic create $name; done
echo abc | fluvio produce small --compression zstd
fluvio produce events --raw -f events.jsonl --compression zstd
fluvio produce large --raw -f large-data-file.txt --compression zstd
sleep 2
fluvio partition list
fluvio consume large -B -d | wc -c
lab export fluvio events 0 | tail -c +58 | fluvio produce viewer --raw
fluvio consume viewer -B -d -O binary
