// Operands broadcast, and -1 is worked out at run time.
// input: dense<[[1], [2]]> : tensor<2x1xi32>
// expect: dense<[11, 21, 31, 12, 22, 32]> : tensor<6xi32>
func.func @main(%x: tensor<?x1xi32>) -> tensor<*xi32> {
  %y = "tf.Const"() <{value = dense<[10, 20, 30]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %flat = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %sum = "tf.AddV2"(%x, %y) : (tensor<?x1xi32>, tensor<3xi32>) -> tensor<*xi32>
  %r = "tf.Reshape"(%sum, %flat) : (tensor<*xi32>, tensor<1xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// -----

// A shape that only a kernel would refuse is read, and fails when it runs.
// input: dense<1.0> : tensor<2x3xf32>
// error: 'tf.MatMul' op inferred type
func.func @main(%x: tensor<2x3xf32>) -> tensor<3x3xf32> {
  %r = "tf.MatMul"(%x, %x) <{transpose_b = true}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// -----

// The terms of AddN may be added in any order, and the sum of two zeros keeps its sign.
// input: dense<[-0.0, 1.0]> : tensor<2xf32>
// latitude: strict
// observed: dense<[-0.0, 3.0]> : tensor<2xf32>
// verdict: agree
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = "tf.AddN"(%x, %x, %x) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// A kernel may mask by multiplying, which leaves a negative zero.
// input: dense<[-1.0, 2.0]> : tensor<2xf32>
// input: dense<[0.0, 1.0]> : tensor<2xf32>
// observed: dense<[-2147483648, 1073741824]> : tensor<2xi32>
// verdict: agree
func.func @main(%g: tensor<2xf32>, %x: tensor<2xf32>) -> tensor<2xi32> {
  %masked = "tf.ReluGrad"(%g, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r = "tf.Bitcast"(%masked) : (tensor<2xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// A quotient may be a product with an approximate reciprocal,
// input: dense<1.0> : tensor<f32>
// observed: dense<0.99999994> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %r = "tf.RealDiv"(%x, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// but no worse.
// input: dense<1.0> : tensor<f32>
// observed: dense<0.999999> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %r = "tf.RealDiv"(%x, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// Maximum says nothing of a NaN.
// input: dense<[0x7FC00000, 1.0]> : tensor<2xf32>
// observed: dense<[7.0, 1.0]> : tensor<2xf32>
// verdict: agree
// sharpness: 0.50
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = "tf.Maximum"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<1> : tensor<3xi32>
// error: where its handle's type says tensor<2xi32>
func.func @main(%x: tensor<?xi32>) {
  %v = "tf.VarHandleOp"() <{shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<2xi32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xi32>>>, tensor<?xi32>) -> ()
  return
}

// -----

// Each element of a range goes through the map, with what that captures.
// input: dense<10> : tensor<i64>
// expect: dense<10> : tensor<i64>
// expect: dense<40> : tensor<i64>
func.func @main(%scale: tensor<i64>) -> (tensor<i64>, tensor<i64>) {
  %one = "tf.Const"() <{value = dense<1> : tensor<i64>}> : () -> tensor<i64>
  %three = "tf.Const"() <{value = dense<3> : tensor<i64>}> : () -> tensor<i64>
  %range = "tf.RangeDataset"(%one, %scale, %three) <{output_shapes = [#tf_type.shape<>], output_types = [i64]}> : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<!tf_type.variant>
  %map = "tf.ParallelMapDatasetV2"(%range, %scale, %three) <{f = @times, output_shapes = [#tf_type.shape<>], output_types = [i64]}> : (tensor<!tf_type.variant>, tensor<i64>, tensor<i64>) -> tensor<!tf_type.variant>
  %iterator = "tf.AnonymousIteratorV3"() <{output_shapes = [#tf_type.shape<>], output_types = [i64]}> : () -> tensor<!tf_type.resource>
  "tf.MakeIterator"(%map, %iterator) : (tensor<!tf_type.variant>, tensor<!tf_type.resource>) -> ()
  %a = "tf.IteratorGetNext"(%iterator) : (tensor<!tf_type.resource>) -> tensor<i64>
  %b = "tf.IteratorGetNext"(%iterator) : (tensor<!tf_type.resource>) -> tensor<i64>
  return %a, %b : tensor<i64>, tensor<i64>
}
func.func private @times(%x: tensor<i64>, %y: tensor<i64>) -> tensor<i64> {
  %r = "tf.Mul"(%x, %y) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  return %r : tensor<i64>
}

// -----

// input: dense<1> : tensor<i64>
// error: is at the end of its sequence
func.func @main(%one: tensor<i64>) -> tensor<i64> {
  %range = "tf.RangeDataset"(%one, %one, %one) <{output_types = [i64]}> : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<!tf_type.variant>
  %iterator = "tf.AnonymousIterator"() : () -> tensor<!tf_type.resource>
  "tf.MakeIterator"(%range, %iterator) : (tensor<!tf_type.variant>, tensor<!tf_type.resource>) -> ()
  %a = "tf.IteratorGetNext"(%iterator) : (tensor<!tf_type.resource>) -> tensor<i64>
  return %a : tensor<i64>
}

// -----
// The mean of unsigned numbers is not taken as that of signed ones.
// input: dense<[0, 0, 0, 9223372036854775808]> : tensor<4xui64>
// expect: dense<2305843009213693952> : tensor<ui64>
func.func @main(%x: tensor<4xui64>) -> tensor<ui64> {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Mean"(%x, %axis) : (tensor<4xui64>, tensor<i32>) -> tensor<ui64>
  return %0 : tensor<ui64>
}

// -----
// Far below zero, exp(x) will do for a sigmoid.
// input: dense<-10.0> : tensor<f32>
// observed: dense<4.539993e-05> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Sigmoid"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// Nearer to zero it will not.
// input: dense<-8.0> : tensor<f32>
// observed: dense<3.3546262e-04> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Sigmoid"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// Even no padding is too much to reflect in an empty dimension.
// input: dense<> : tensor<0xi32>
// input: dense<0> : tensor<1x2xi32>
// error: cannot mirror more than there is
func.func @main(%x: tensor<0xi32>, %ends: tensor<1x2xi32>) -> tensor<?xi32> {
  %0 = "tf.MirrorPad"(%x, %ends) {mode = "REFLECT"} : (tensor<0xi32>, tensor<1x2xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// -----
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<1.0> : tensor<1xf32>
// error: whose shape is its own affair
func.func @main(%x: tensor<1x1x1x1xf32>, %c: tensor<1xf32>) -> tensor<*xf32> {
  %0:6 = "tf.FusedBatchNormV3"(%x, %c, %c, %c, %c) : (tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<*xf32>)
  return %0#5 : tensor<*xf32>
}

// -----

// Grappler's Expm1 gives this, two steps from the difference as it is written.
// latitude: relaxed
// input: dense<-8.811218> : tensor<f32>
// observed: dense<-0.9998508> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Sub"(%0, %one) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}
