lab cluster fluvio --like current
fluvio produce t --key a --key-separator :
fluvio produce t --raw --key-separator :
fluvio produce t --key-separator ''
