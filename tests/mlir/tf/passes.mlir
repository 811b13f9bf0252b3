// A value that grows on each trip keeps only the sizes that do not.
// pipeline: tf-shape-inference
// input: dense<1> : tensor<1x2xi32>
// expect: dense<1> : tensor<4x2xi32>
// has: -> tensor<?x2xi32> {
func.func @main(%x: tensor<1x2xi32>) -> tensor<*xi32> {
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %eight = "tf.Const"() <{value = dense<8> : tensor<i32>}> : () -> tensor<i32>
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: tensor<*xi32>):
    %size = "tf.Size"(%a) : (tensor<*xi32>) -> tensor<i32>
    %more = "tf.Less"(%size, %eight) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<*xi32>):
    %twice = "tf.ConcatV2"(%a, %a, %zero) : (tensor<*xi32>, tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
    "tf.Yield"(%twice) : (tensor<*xi32>) -> ()
  }) : (tensor<1x2xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// -----

// Each caller's own copy takes that caller's shape.
// pipeline: tf-guarantee-all-funcs-one-use,tf-shape-inference
// has: @negate(%arg0: tensor<2xi32>) -> tensor<2xi32>
// has: @negate_0(%arg0: tensor<3xi32>) -> tensor<3xi32>
func.func @main(%x: tensor<2xi32>, %y: tensor<3xi32>) -> (tensor<*xi32>, tensor<*xi32>) {
  %a = "tf.PartitionedCall"(%x) <{f = @negate}> : (tensor<2xi32>) -> tensor<*xi32>
  %b = "tf.PartitionedCall"(%y) <{f = @negate}> : (tensor<3xi32>) -> tensor<*xi32>
  return %a, %b : tensor<*xi32>, tensor<*xi32>
}
func.func private @negate(%x: tensor<*xi32>) -> tensor<*xi32> {
  %r = "tf.Neg"(%x) : (tensor<*xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// -----

// pipeline: tf-promote-resources-to-args
// error: 'tf.StatefulPartitionedCall' op is one of multiple users of function @read
func.func @main(%v: tensor<!tf_type.resource<tensor<i32>>>) -> (tensor<i32>, tensor<i32>) {
  %a = "tf.StatefulPartitionedCall"(%v) <{f = @read}> : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
  %b = "tf.StatefulPartitionedCall"(%v) <{f = @read}> : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
  return %a, %b : tensor<i32>, tensor<i32>
}
func.func private @read(%v: tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32> {
  %r = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// A variable that a branch writes comes out as its last value.
// pipeline: tf-promote-resources-to-args
// input: dense<true> : tensor<i1>
// input: dense<5> : tensor<i32>
// expect: dense<10> : tensor<i32>
// lacks: tf_type.resource
func.func @main(%c: tensor<i1>, %x: tensor<i32>) {
  %v = "tf.VarHandleOp"() <{shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<i32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<i32>>>, tensor<i32>) -> ()
  "tf.IfRegion"(%c) ({
    "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<i32>>>, tensor<i32>) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  return
}

// -----

// What only feeds itself is no longer carried.
// pipeline: tf-remove-unused-while-results
// input: dense<3> : tensor<i32>
// expect: dense<0> : tensor<i32>
// lacks: tf.Square
func.func @main(%n: tensor<i32>) -> tensor<i32> {
  %one = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %r:2 = "tf.WhileRegion"(%n, %n) ({
  ^bb0(%unused: tensor<i32>, %i: tensor<i32>):
    %more = "tf.GreaterEqual"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%unused: tensor<i32>, %i: tensor<i32>):
    %square = "tf.Square"(%unused) : (tensor<i32>) -> tensor<i32>
    %next = "tf.Sub"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%square, %next) : (tensor<i32>, tensor<i32>) -> ()
  }) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return %r#1 : tensor<i32>
}

// -----

// pipeline: canonicalize
// input: dense<2> : tensor<i32>
// expect: dense<4> : tensor<i32>
// has: call @square(
// lacks: tf.If
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %no = "tf.Const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
  %r = "tf.If"(%no, %x) <{then_branch = @same, else_branch = @square}> : (tensor<i1>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
func.func private @same(%x: tensor<i32>) -> tensor<i32> {
  return %x : tensor<i32>
}
func.func private @square(%x: tensor<*xi32>) -> tensor<*xi32> {
  %r = "tf.Square"(%x) : (tensor<*xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// -----

// A joint island is dead when its first part was, though that only passed a value on.
// pipeline: tf-lower-to-switch-merge,canonicalize,tf-executor-island-coarsening
// input: dense<false> : tensor<i1>
// input: dense<7> : tensor<i32>
// expect: dense<7> : tensor<i32>
// has: tf_executor.Merge
// lacks: tf.IfRegion
func.func @main(%c: tensor<i1>, %x: tensor<i32>) -> tensor<i32> {
  %r = "tf.IfRegion"(%c) ({
    %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    "tf.Yield"(%zero) : (tensor<i32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<i32>) -> ()
  }) : (tensor<i1>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// A rule must not drop an operand that broadcasts the other.
// pipeline: canonicalize
// input: dense<5> : tensor<i32>
// expect: dense<5> : tensor<2xi32>
func.func @main(%x: tensor<*xi32>) -> tensor<*xi32> {
  %ones = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = "tf.Mul"(%x, %ones) : (tensor<*xi32>, tensor<2xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// -----
// Folding shows that the arm which is not taken would fail.
// pipeline: canonicalize
// expect: dense<1> : tensor<2xi32>
// input: dense<1> : tensor<2xi32>
// input: dense<false> : tensor<i1>
func.func @main(%x: tensor<2xi32>, %c: tensor<i1>) -> tensor<?xi32> {
  %r = "tf.IfRegion"(%c) ({
    %a = "tf.Const"() {value = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
    %s = "tf.AddV2"(%a, %a) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    %y = "tf.Reshape"(%x, %s) : (tensor<2xi32>, tensor<1xi32>) -> tensor<?xi32>
    "tf.Yield"(%y) : (tensor<?xi32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<2xi32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
