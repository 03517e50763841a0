lab cluster fluvio --like current
fluvio topic create t
printf 'zero\x00 and more than sixteen\n\xff' | fluvio produce t --raw
printf '%%PDF-1.7' | fluvio produce t --raw
printf 'caf\xe9' | fluvio produce t --raw
fluvio consume t -B -d
fluvio consume t -B -d -O text
fluvio consume t -H 1 -d -O text --suppress-unknown
fluvio consume t -H 1 -d -O raw
