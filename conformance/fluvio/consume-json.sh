lab cluster fluvio --like current
fluvio topic create t
printf '%s\n' '{"b":1,"a":{"z":[1,2.50,{}],"y":null},"big":12345678901234567890}' '[]' '"text"' 'not json' '{"a":' | fluvio produce t
fluvio consume t -B -d -O json
fluvio consume t -B -d -O json --suppress-unknown
