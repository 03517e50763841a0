lab cluster fluvio --like current
fluvio topic create t
echo '<a & b>' | fluvio produce t --key '"k"'
echo keyless | fluvio produce t
fluvio consume t -B -d -k
fluvio consume t -B -d -F '{{key}}|{{value}}|{{offset}}|{{partition}}|{{time}}'
fluvio consume t -B -d -k -F '{{ offset }} {{unknown}}.'
