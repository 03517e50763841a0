lab cluster fluvio --like current
fluvio topic create t -p 5
printf 'one\ntwo\n' | fluvio produce t --key rafael -v
echo three | fluvio produce t --key ''
echo four | fluvio produce t --key rafael -p 1
fluvio consume t -B -d -k -F '{{partition}} {{value}}' | sort
