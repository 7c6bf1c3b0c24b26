plugins: [mutants/mutiny.yaml]
operators: [mutiny]
