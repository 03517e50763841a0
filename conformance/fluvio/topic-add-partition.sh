lab cluster fluvio --like current
fluvio topic create grow -p 2
fluvio produce grow --key-separator : -f records.txt
fluvio topic add-partition grow
fluvio topic add-partition grow -c 2
sleep 2
fluvio produce grow --key-separator : -f records.txt
fluvio consume grow -B -d -F '{{key}} {{partition}}' | sort -u
fluvio topic list
fluvio topic add-partition absent
