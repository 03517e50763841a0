lab cluster fluvio --like current
for name in a b c; do fluvio topic create $name; done
echo old | fluvio produce a
fluvio topic delete a b
fluvio topic delete a
fluvio topic delete a c
fluvio topic delete a c --continue-on-error
fluvio topic list
fluvio topic delete
sleep 2
fluvio topic create a
fluvio consume a -B -d
