lab cluster fluvio --like current
fluvio topic create t
fluvio consume absent -B -d
fluvio consume t -B -d -p 5
fluvio consume t -B -T 1
fluvio consume t -A -p 0
fluvio consume t -O json -F '{{key}}'
fluvio consume t -O xml
fluvio consume t --start x
fluvio consume
