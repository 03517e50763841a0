lab cluster fluvio --like current
fluvio topic create t
echo a | fluvio produce absent
fluvio produce t -f absent.txt
fluvio produce
fluvio produce t extra
fluvio produce t --nonsense
fluvio produce t --key
fluvio produce t --key a --key b
