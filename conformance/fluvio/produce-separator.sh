lab cluster fluvio --like current
fluvio topic create t
printf 'a:b:c\n:v\nk:\n x : y \n' | fluvio produce t --key-separator : -v
echo 'a=>b=>c' | fluvio produce t --key-separator '=>'
printf 'no separator\nk:v\n' | fluvio produce t --key-separator :
fluvio consume t -B -d -k
