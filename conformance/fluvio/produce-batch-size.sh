lab cluster fluvio --like current
for size in 1 150 300; do fluvio topic create by-$size; done
for size in 1 150 300; do fluvio produce by-$size -f records.txt --batch-size $size --linger 1s; done
sleep 2
fluvio partition list
