# Operators for schemas that are written with Zod.
- id: zod/remove-check
  explanation: Removes a check from a schema. Tests miss it when none has a value that the check must refuse.
  owners: zod.ZodString, zod.ZodNumber, zod.ZodArray
  methods: min, max, length, regex, int, positive
  rewrite: remove
  changed: accepts what `.{name}()` refused
  headline: no test has a value that `.{name}()` in {method} refuses
  headline.int: no test gives {method} a fraction
  help: parse a value that fails only this check, and assert the error

- id: zod/move-bound
  explanation: Moves a number's bound by including or excluding it. Tests miss it when none sits on the bound.
  owners: zod.ZodNumber
  methods: gt, gte, lt, lte
  rewrite: rename gt->gte, gte->gt, lt->lte, lte->lt
  changed: '`.{to}()` in place of `.{name}()`'
  headline: no test sits on the bound of `.{name}()` in {method}
  help: parse the bound itself, and assert the outcome
