lab cluster fluvio --like current
fluvio smartmodule create upper --wasm-file fluvio_smartmodule_map.wasm
fluvio smartmodule create keep --wasm-file fluvio_smartmodule_filter.wasm
fluvio topic create t
cat > chain.yaml <<'END'
transforms:
  - uses: upper
  - uses: keep
    with:
      key: VALIDATE
END
fluvio produce t -f records.txt --linger 1s -t chain.yaml
fluvio consume t -B -d
fluvio consume t -B -d --transforms-line '{"uses":"keep","with":{"key":"SAM"}}'
