lab cluster fluvio --like current
fluvio topic create t
printf '%s\n' '{"name":"alice","age":30}' '{"name":"bob","age":4,"tags":["x"]}' '[1]' 'text' | fluvio produce t
fluvio consume t -B -d -O table
