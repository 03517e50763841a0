lab cluster fluvio --like current
fluvio produce t --linger 10
fluvio produce t --linger 1.5s
fluvio produce t --linger=-1s
fluvio produce t --linger 5foo
fluvio produce t --linger ''
