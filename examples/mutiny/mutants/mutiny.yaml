# `select()` and `onFailure()` give a group of steps, so the step after them cannot just go.
# Each rule calls a step of the same group that does nothing.
- id: mutiny/remove-selection
  explanation: Makes a selection keep every item. Tests miss it when none has an item to leave out.
  owners: io.smallrye.mutiny.groups.MultiSelect
  methods: where, distinct, first
  rewrite: call first(J) with Long.MAX_VALUE
  changed: every item is kept
  headline: no test needs `.select().{name}(…)` in {method}
  headline.distinct: no test gives {method} the same item twice
  headline.first: no test gives {method} more items than it keeps
  help: use an item that must be left out, and assert that it is missing

- id: mutiny/remove-recovery
  explanation: Passes a failure on that would have been recovered from. Tests miss it when nothing fails.
  owners: io.smallrye.mutiny.groups.UniOnFailure, io.smallrye.mutiny.groups.MultiOnFailure
  methods: recoverWithItem, recoverWithNull, recoverWithUni, recoverWithMulti, recoverWithCompletion
  rewrite: call transform(Ljava/util/function/Function;) with java.util.function.Function.identity()
  source: transform(Function.identity())
  changed: the failure goes on
  headline: no test has a failure for `.onFailure().{name}(…)` in {method} to recover from
  help: make the source fail, and assert what {method} gives then
