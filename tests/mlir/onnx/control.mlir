// The branches may give different shapes.
// input: dense<false> : tensor<i1>
// input: dense<[1, 2]> : tensor<2xi32>
// expect: dense<[1, 2, 1, 2]> : tensor<4xi32>
func.func @main(%c: tensor<i1>, %x: tensor<2xi32>) -> tensor<?xi32> {
  %r = "onnx.If"(%c) ({
    "onnx.Yield"(%x) : (tensor<2xi32>) -> ()
  }, {
    %y = "onnx.Concat"(%x, %x) {axis = 0} : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
    "onnx.Yield"(%y) : (tensor<4xi32>) -> ()
  }) : (tensor<i1>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// The trip that yields false is the last, and what it yields is stacked too.
// input: dense<true> : tensor<i1>
// input: dense<10> : tensor<i64>
// expect: dense<13> : tensor<i64>
// expect: dense<[10, 11, 13]> : tensor<3xi64>
func.func @main(%c: tensor<i1>, %x: tensor<i64>) -> (tensor<i64>, tensor<?xi64>) {
  %none = "onnx.NoValue"() : () -> none
  %two = "onnx.Constant"() {value = dense<2> : tensor<i64>} : () -> tensor<i64>
  %r:2 = "onnx.Loop"(%none, %c, %x) ({
  ^bb0(%i: tensor<i64>, %going: tensor<i1>, %sum: tensor<i64>):
    %next = "onnx.Add"(%sum, %i) : (tensor<i64>, tensor<i64>) -> tensor<i64>
    %more = "onnx.Less"(%i, %two) : (tensor<i64>, tensor<i64>) -> tensor<i1>
    "onnx.Yield"(%more, %next, %next) : (tensor<i1>, tensor<i64>, tensor<i64>) -> ()
  }) : (none, tensor<i1>, tensor<i64>) -> (tensor<i64>, tensor<?xi64>)
  return %r#0, %r#1 : tensor<i64>, tensor<?xi64>
}

// -----

// input: dense<3> : tensor<i64>
// error: has no condition, but its body yields false
func.func @main(%n: tensor<i64>) -> tensor<i64> {
  %none = "onnx.NoValue"() : () -> none
  %r = "onnx.Loop"(%n, %none, %n) ({
  ^bb0(%i: tensor<i64>, %going: tensor<i1>, %x: tensor<i64>):
    %no = "onnx.Not"(%going) : (tensor<i1>) -> tensor<i1>
    "onnx.Yield"(%no, %i) : (tensor<i1>, tensor<i64>) -> ()
  }) : (tensor<i64>, none, tensor<i64>) -> tensor<i64>
  return %r : tensor<i64>
}

// -----

// input: dense<[0, 100]> : tensor<2xi32>
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[6, 115]> : tensor<2xi32>
// expect: dense<[[3, 5, 6], [106, 111, 115]]> : tensor<2x3xi32>
func.func @main(%s: tensor<2xi32>, %x: tensor<2x3xi32>) -> (tensor<2xi32>, tensor<2x3xi32>) {
  %r:2 = "onnx.Scan"(%s, %x) ({
  ^bb0(%sum: tensor<2xi32>, %column: tensor<2xi32>):
    %next = "onnx.Add"(%sum, %column) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    "onnx.Yield"(%next, %next) : (tensor<2xi32>, tensor<2xi32>) -> ()
  }) {num_scan_inputs = 1, scan_input_axes = array<i64: 1>, scan_input_directions = array<i64: 1>, scan_output_axes = array<i64: -1>} : (tensor<2xi32>, tensor<2x3xi32>) -> (tensor<2xi32>, tensor<2x3xi32>)
  return %r#0, %r#1 : tensor<2xi32>, tensor<2x3xi32>
}

// -----

// An op is folded as its own module's opset has it: here a line is all four elements.
// pipeline: fold
// lacks: Hardmax
// expect: dense<[[[0.0, 0.0], [0.0, 1.0]]]> : tensor<1x2x2xf32>
module attributes {onnx.opset = 11} {
  func.func @main() -> tensor<1x2x2xf32> {
    %x = "onnx.Constant"() {value = dense<[[[1.0, 2.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>} : () -> tensor<1x2x2xf32>
    %r = "onnx.Hardmax"(%x) : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    return %r : tensor<1x2x2xf32>
  }
}

// -----

// error: needs opset 20, but the module has 18
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %r = "onnx.Gelu"(%x) : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<1.0> : tensor<f32>
// error: is unsupported with the attribute 'ceiling'
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %r = "onnx.Relu"(%x) {ceiling = 6} : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
