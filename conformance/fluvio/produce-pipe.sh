lab cluster fluvio --like current
# A pipe's lines are sent one by one, and a file's together.
fluvio topic create piped
fluvio topic create filed
cat records.txt | fluvio produce piped
fluvio produce filed -f records.txt --linger 500ms
sleep 2
fluvio partition list
