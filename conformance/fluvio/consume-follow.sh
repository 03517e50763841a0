lab cluster fluvio --like current
fluvio topic create t
echo before | fluvio produce t
fluvio consume t --end 2 > seen.txt 2>/dev/null &
sleep 3
printf 'first\nsecond\n' | fluvio produce t
wait
cat seen.txt
