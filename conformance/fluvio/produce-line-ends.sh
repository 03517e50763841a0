lab cluster fluvio --like current
fluvio topic create t
printf 'crlf\r\n\nmid\rdle\nlast' | fluvio produce t
printf '' | fluvio produce t
fluvio consume t -B -d -O binary
