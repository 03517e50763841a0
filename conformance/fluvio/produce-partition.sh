lab cluster fluvio --like current
fluvio topic create t -p 3
seq 3 | fluvio produce t -p 2
echo 4 | fluvio produce t --partition 0
fluvio consume t -B -d -F '{{partition}} {{offset}} {{value}}' | sort
