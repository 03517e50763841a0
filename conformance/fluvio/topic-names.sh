lab cluster fluvio --like current
fluvio topic create Upper
fluvio topic create under_score
fluvio topic create dot.ted
fluvio topic create ends-
fluvio topic create aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeeffffffffffgggg
fluvio topic create aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeeffffffffffggg
fluvio topic create 007
fluvio topic create ""
fluvio topic create
