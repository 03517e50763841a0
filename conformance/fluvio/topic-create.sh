lab cluster fluvio --like current
fluvio topic list
fluvio partition list
fluvio topic create one
fluvio topic list
fluvio topic describe one
fluvio topic create one
fluvio topic describe absent
