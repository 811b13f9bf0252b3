// Two replicas of two partitions. Without a channel, ids are replicas, and partitions keep apart.
// input: dense<1> : tensor<i32>
// input: dense<20> : tensor<i32>
// input: dense<300> : tensor<i32>
// input: dense<4000> : tensor<i32>
// expect: dense<301> : tensor<i32>
// expect: dense<4020> : tensor<i32>
// expect: dense<301> : tensor<i32>
// expect: dense<4020> : tensor<i32>
func.func private @f(%x: tensor<i32>) -> tensor<i32> {
  %y = "stablehlo.all_reduce"(%x) ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}
func.func @main(%in0: tensor<i32>, %in1: tensor<i32>, %in2: tensor<i32>, %in3: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) {
  %r:4 = "interpreter.run_parallel"(%in0, %in1, %in2, %in3) {programs = [[@f, @f], [@f, @f]]} : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>)
  return %r#0, %r#1, %r#2, %r#3 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>
}

// -----

// With one, a group has every partition of its replicas.
// input: dense<1> : tensor<i32>
// input: dense<20> : tensor<i32>
// input: dense<300> : tensor<i32>
// input: dense<4000> : tensor<i32>
// expect: dense<21> : tensor<i32>
// expect: dense<21> : tensor<i32>
// expect: dense<4300> : tensor<i32>
// expect: dense<4300> : tensor<i32>
func.func private @f(%x: tensor<i32>) -> tensor<i32> {
  %y = "stablehlo.all_reduce"(%x) ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0], [1]]> : tensor<2x1xi64>} : (tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}
func.func @main(%in0: tensor<i32>, %in1: tensor<i32>, %in2: tensor<i32>, %in3: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) {
  %r:4 = "interpreter.run_parallel"(%in0, %in1, %in2, %in3) {programs = [[@f, @f], [@f, @f]]} : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>)
  return %r#0, %r#1, %r#2, %r#3 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>
}

// -----

// Global ids count through both, and groups may differ in size.
// input: dense<1> : tensor<i32>
// input: dense<20> : tensor<i32>
// input: dense<300> : tensor<i32>
// input: dense<4000> : tensor<i32>
// expect: dense<4301> : tensor<i32>
// expect: dense<20> : tensor<i32>
// expect: dense<4301> : tensor<i32>
// expect: dense<4301> : tensor<i32>
func.func private @f(%x: tensor<i32>) -> tensor<i32> {
  %y = "stablehlo.all_reduce"(%x) ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids, replica_groups = dense<[[0, 3, 2], [1, -1, -1]]> : tensor<2x3xi64>} : (tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}
func.func @main(%in0: tensor<i32>, %in1: tensor<i32>, %in2: tensor<i32>, %in3: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) {
  %r:4 = "interpreter.run_parallel"(%in0, %in1, %in2, %in3) {programs = [[@f, @f], [@f, @f]]} : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>)
  return %r#0, %r#1, %r#2, %r#3 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>
}

// -----

// expect: dense<0> : tensor<ui32>
// expect: dense<1> : tensor<ui32>
// expect: dense<2> : tensor<ui32>
// expect: dense<0> : tensor<ui32>
// expect: dense<1> : tensor<ui32>
// expect: dense<2> : tensor<ui32>
func.func private @f() -> tensor<ui32> {
  %y = stablehlo.partition_id : tensor<ui32>
  return %y : tensor<ui32>
}
func.func @main() -> (tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>) {
  %r:6 = "interpreter.run_parallel"() {programs = [[@f, @f, @f], [@f, @f, @f]]} : () -> (tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>)
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5 : tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>
}

// -----

// Parts go out, and are joined, in the order of the group.
// input: dense<[[1, 2]]> : tensor<1x2xi32>
// input: dense<[[3, 4]]> : tensor<1x2xi32>
// expect: dense<[[4], [2]]> : tensor<2x1xi32>
// expect: dense<[[3], [1]]> : tensor<2x1xi32>
func.func private @f(%x: tensor<1x2xi32>) -> tensor<2x1xi32> {
  %y = "stablehlo.all_to_all"(%x) {split_dimension = 1 : i64, concat_dimension = 0 : i64, split_count = 2 : i64, replica_groups = dense<[[1, 0]]> : tensor<1x2xi64>} : (tensor<1x2xi32>) -> tensor<2x1xi32>
  return %y : tensor<2x1xi32>
}
func.func @main(%in0: tensor<1x2xi32>, %in1: tensor<1x2xi32>) -> (tensor<2x1xi32>, tensor<2x1xi32>) {
  %r:2 = "interpreter.run_parallel"(%in0, %in1) {programs = [[@f], [@f]]} : (tensor<1x2xi32>, tensor<1x2xi32>) -> (tensor<2x1xi32>, tensor<2x1xi32>)
  return %r#0, %r#1 : tensor<2x1xi32>, tensor<2x1xi32>
}

// -----

// Operands are widened to the body's type first.
// input: dense<[100, 1]> : tensor<2xi8>
// input: dense<[100, 2]> : tensor<2xi8>
// expect: dense<200> : tensor<1xi32>
// expect: dense<3> : tensor<1xi32>
func.func private @f(%x: tensor<2xi8>) -> tensor<1xi32> {
  %y = "stablehlo.reduce_scatter"(%x) ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) {scatter_dimension = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xi8>) -> tensor<1xi32>
  return %y : tensor<1xi32>
}
func.func @main(%in0: tensor<2xi8>, %in1: tensor<2xi8>) -> (tensor<1xi32>, tensor<1xi32>) {
  %r:2 = "interpreter.run_parallel"(%in0, %in1) {programs = [[@f], [@f]]} : (tensor<2xi8>, tensor<2xi8>) -> (tensor<1xi32>, tensor<1xi32>)
  return %r#0, %r#1 : tensor<1xi32>, tensor<1xi32>
}

// -----

// Any body has one result for two devices,
// input: dense<1> : tensor<i32>
// input: dense<20> : tensor<i32>
// observed: dense<-19> : tensor<i32>
// observed: dense<19> : tensor<i32>
// verdict: miscompile
func.func private @f(%x: tensor<i32>) -> tensor<i32> {
  %y = "stablehlo.all_reduce"(%x) ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.subtract %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}
func.func @main(%in0: tensor<i32>, %in1: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %r:2 = "interpreter.run_parallel"(%in0, %in1) {programs = [[@f], [@f]]} : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return %r#0, %r#1 : tensor<i32>, tensor<i32>
}

// -----

// but not for three.
// input: dense<1> : tensor<i32>
// input: dense<20> : tensor<i32>
// input: dense<300> : tensor<i32>
// observed: dense<281> : tensor<i32>
// observed: dense<281> : tensor<i32>
// observed: dense<281> : tensor<i32>
// verdict: inconclusive
func.func private @f(%x: tensor<i32>) -> tensor<i32> {
  %y = "stablehlo.all_reduce"(%x) ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.subtract %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) {replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>} : (tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}
func.func @main(%in0: tensor<i32>, %in1: tensor<i32>, %in2: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>) {
  %r:3 = "interpreter.run_parallel"(%in0, %in1, %in2) {programs = [[@f], [@f], [@f]]} : (tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>)
  return %r#0, %r#1, %r#2 : tensor<i32>, tensor<i32>, tensor<i32>
}

// -----

// input: dense<1> : tensor<i32>
// input: dense<20> : tensor<i32>
// error: is a deadlock: device 0 waits there for ever, since device 1 has finished
func.func private @f(%x: tensor<i32>) -> tensor<i32> {
  %y = "stablehlo.all_reduce"(%x) ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}
func.func private @g(%x: tensor<i32>) -> tensor<i32> {
  %y = stablehlo.abs %x : tensor<i32>
  return %y : tensor<i32>
}
func.func @main(%in0: tensor<i32>, %in1: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %r:2 = "interpreter.run_parallel"(%in0, %in1) {programs = [[@f], [@g]]} : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return %r#0, %r#1 : tensor<i32>, tensor<i32>
}

// -----

// input: dense<1> : tensor<i32>
// input: dense<20> : tensor<i32>
// error: names the process 2, where there are only 2
func.func private @f(%x: tensor<i32>) -> tensor<i32> {
  %y = "stablehlo.all_reduce"(%x) ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %s = stablehlo.add %p, %q : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) {replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>} : (tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}
func.func @main(%in0: tensor<i32>, %in1: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %r:2 = "interpreter.run_parallel"(%in0, %in1) {programs = [[@f], [@f]]} : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return %r#0, %r#1 : tensor<i32>, tensor<i32>
}

// -----

// input: dense<1> : tensor<1xi32>
// input: dense<2> : tensor<1xi32>
// error: shapes that do not suit a group of 2
func.func private @f(%x: tensor<1xi32>) -> tensor<3xi32> {
  %y = "stablehlo.all_gather"(%x) {all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<1xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}
func.func @main(%in0: tensor<1xi32>, %in1: tensor<1xi32>) -> (tensor<3xi32>, tensor<3xi32>) {
  %r:2 = "interpreter.run_parallel"(%in0, %in1) {programs = [[@f], [@f]]} : (tensor<1xi32>, tensor<1xi32>) -> (tensor<3xi32>, tensor<3xi32>)
  return %r#0, %r#1 : tensor<3xi32>, tensor<3xi32>
}

// -----

// One sends first, and the other receives first.
// input: dense<1> : tensor<i32>
// input: dense<20> : tensor<i32>
// expect: dense<20> : tensor<i32>
// expect: dense<1> : tensor<i32>
func.func private @f(%x: tensor<i32>) -> tensor<i32> {
  %t = stablehlo.after_all : !stablehlo.token
  %u = "stablehlo.send"(%x, %t) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>} : (tensor<i32>, !stablehlo.token) -> !stablehlo.token
  %y, %v = "stablehlo.recv"(%t) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>} : (!stablehlo.token) -> (tensor<i32>, !stablehlo.token)
  return %y : tensor<i32>
}
func.func private @g(%x: tensor<i32>) -> tensor<i32> {
  %t = stablehlo.after_all : !stablehlo.token
  %y, %v = "stablehlo.recv"(%t) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>} : (!stablehlo.token) -> (tensor<i32>, !stablehlo.token)
  %u = "stablehlo.send"(%x, %t) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>} : (tensor<i32>, !stablehlo.token) -> !stablehlo.token
  return %y : tensor<i32>
}
func.func @main(%in0: tensor<i32>, %in1: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %r:2 = "interpreter.run_parallel"(%in0, %in1) {programs = [[@f, @g]]} : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return %r#0, %r#1 : tensor<i32>, tensor<i32>
}

// -----

// input: dense<1> : tensor<i32>
// input: dense<20> : tensor<i32>
// error: is a deadlock: device 0 waits there for ever, since device 1 waits at 'stablehlo.recv'
func.func private @f(%x: tensor<i32>) -> tensor<i32> {
  %t = stablehlo.after_all : !stablehlo.token
  %y, %v = "stablehlo.recv"(%t) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>} : (!stablehlo.token) -> (tensor<i32>, !stablehlo.token)
  %u = "stablehlo.send"(%x, %t) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>} : (tensor<i32>, !stablehlo.token) -> !stablehlo.token
  return %y : tensor<i32>
}
func.func @main(%in0: tensor<i32>, %in1: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %r:2 = "interpreter.run_parallel"(%in0, %in1) {programs = [[@f, @f]]} : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return %r#0, %r#1 : tensor<i32>, tensor<i32>
}

// -----

// The devices share one queue.
// expect: dense<5> : tensor<i32>
// expect: dense<6> : tensor<i32>
func.func private @five() -> tensor<i32> {
  %y = stablehlo.constant dense<5> : tensor<i32>
  return %y : tensor<i32>
}
func.func private @six() -> tensor<i32> {
  %y = stablehlo.constant dense<6> : tensor<i32>
  return %y : tensor<i32>
}
func.func private @f() -> tensor<i32> {
  %t = stablehlo.after_all : !stablehlo.token
  %y, %v = "stablehlo.infeed"(%t) : (!stablehlo.token) -> (tensor<i32>, !stablehlo.token)
  return %y : tensor<i32>
}
func.func @main() -> (tensor<i32>, tensor<i32>) {
  %r:2 = "interpreter.run_parallel"() {infeed = [@five, @six], programs = [[@f], [@f]]} : () -> (tensor<i32>, tensor<i32>)
  return %r#0, %r#1 : tensor<i32>, tensor<i32>
}

// -----

// input: dense<1> : tensor<i32>
// error: has no operand 1 that suits @f
func.func private @f(%x: tensor<i32>) -> tensor<i32> {
  %y = stablehlo.abs %x : tensor<i32>
  return %y : tensor<i32>
}
func.func @main(%in0: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %r:2 = "interpreter.run_parallel"(%in0) {programs = [[@f], [@f]]} : (tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return %r#0, %r#1 : tensor<i32>, tensor<i32>
}
