# Operators for clojure.set.
- id: set/swap-operation
  explanation: Swaps one operation on sets for another. Tests miss it when their sets are equal or empty.
  owners: clojure.set
  methods: union, intersection, difference
  rewrite: rename union->intersection, intersection->union, difference->intersection
  changed: '`{to}` in place of `{name}`'
  headline: no test tells `{name}` in {method} from `{to}`
  help: use sets that overlap in part, and assert the result
