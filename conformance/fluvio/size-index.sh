lab cluster fluvio --like current
# SIZE counts 8 bytes for each index entry.
fluvio topic create t
for n in {1..100}; do echo abc; done | fluvio produce t
sleep 2
fluvio partition list
lab export fluvio t 0 | wc -c
