// The remainder has the sign of the divisor.
// input: dense<[-7, 7, -7, 7]> : tensor<4xi32>
// input: dense<[3, -3, -3, 3]> : tensor<4xi32>
// observed: dense<[2, -2, -1, 1]> : tensor<4xi32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>) -> tensor<4xi32> {
    %0 = "onnx.Mod"(%arg0, %arg1) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }
}

// -----

// input: dense<[-7.0, 7.5]> : tensor<2xf32>
// input: dense<[3.0, -2.0]> : tensor<2xf32>
// observed: dense<[-1.0, 1.5]> : tensor<2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "onnx.Mod"(%arg0, %arg1) <{fmod = 1 : i64}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// input: dense<[-7, 7]> : tensor<2xi32>
// input: dense<[2, -2]> : tensor<2xi32>
// observed: dense<[-3, -3]> : tensor<2xi32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = "onnx.Div"(%arg0, %arg1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

// -----

// input: dense<[1]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi32>
// error: divides an integer by zero
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "onnx.Div"(%arg0, %arg1) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}

// -----

// An integer that overflows may saturate.
// input: dense<[2147483647, 1]> : tensor<2xi32>
// input: dense<[1, 1]> : tensor<2xi32>
// observed: dense<[2147483647, 2]> : tensor<2xi32>
// verdict: agree
// sharpness: 0.50
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = "onnx.Add"(%arg0, %arg1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

// -----

// Its neighbour is still judged.
// input: dense<[2147483647, 1]> : tensor<2xi32>
// input: dense<[1, 1]> : tensor<2xi32>
// observed: dense<[0, 3]> : tensor<2xi32>
// verdict: miscompile
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = "onnx.Add"(%arg0, %arg1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

// -----

// input: dense<[1, 5]> : tensor<2xui8>
// input: dense<[2, 2]> : tensor<2xui8>
// observed: dense<[0, 3]> : tensor<2xui8>
// verdict: agree
// sharpness: 0.50
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xui8>, %arg1: tensor<2xui8>) -> tensor<2xui8> {
    %0 = "onnx.Sub"(%arg0, %arg1) : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
    return %0 : tensor<2xui8>
  }
}

// -----

// A maximum may skip a NaN.
// input: dense<[0x7FC00000, 1.0]> : tensor<2xf32>
// input: dense<[2.0, 2.0]> : tensor<2xf32>
// observed: dense<[2.0, 2.0]> : tensor<2xf32>
// verdict: agree
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "onnx.Max"(%arg0, %arg1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// input: dense<[[1.0], [2.0]]> : tensor<2x1xf32>
// input: dense<[10.0, 20.0]> : tensor<2xf32>
// input: dense<100.0> : tensor<f32>
// observed: dense<[[111.0, 121.0], [112.0, 122.0]]> : tensor<2x2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<2xf32>, %arg2: tensor<f32>) -> tensor<2x2xf32> {
    %0 = "onnx.Sum"(%arg0, %arg1, %arg2) : (tensor<2x1xf32>, tensor<2xf32>, tensor<f32>) -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}

// -----

// input: dense<[2.0, -3.0]> : tensor<2xf32>
// input: dense<[3, 2]> : tensor<2xi32>
// observed: dense<[8.0, 9.0]> : tensor<2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xi32>) -> tensor<2xf32> {
    %0 = "onnx.Pow"(%arg0, %arg1) : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// input: dense<[2, 2]> : tensor<2xi32>
// input: dense<[3, -1]> : tensor<2xi32>
// observed: dense<[8, 1]> : tensor<2xi32>
// verdict: agree
// sharpness: 0.50
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = "onnx.Pow"(%arg0, %arg1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

// -----

// The upper bound wins.
// input: dense<[-1.0, 5.0]> : tensor<2xf32>
// observed: dense<[2.0, 2.0]> : tensor<2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "onnx.Constant"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.Clip"(%arg0, %0, %1) : (tensor<2xf32>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
    return %2 : tensor<2xf32>
  }
}

// -----

// input: dense<[-1.0, 5.0]> : tensor<2xf32>
// observed: dense<[-1.0, 2.0]> : tensor<2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "onnx.NoValue"() : () -> none
    %1 = "onnx.Constant"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.Clip"(%arg0, %0, %1) : (tensor<2xf32>, none, tensor<f32>) -> tensor<2xf32>
    return %2 : tensor<2xf32>
  }
}

// -----

// input: dense<[-1.0, 5.0]> : tensor<2xf32>
// observed: dense<[0.0, 2.0]> : tensor<2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 10 : i64} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "onnx.Clip"(%arg0) <{max = 2.000000e+00 : f32, min = 0.000000e+00 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// input: dense<[1, 129]> : tensor<2xui8>
// input: dense<[3, 1]> : tensor<2xui8>
// observed: dense<[8, 2]> : tensor<2xui8>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xui8>, %arg1: tensor<2xui8>) -> tensor<2xui8> {
    %0 = "onnx.BitShift"(%arg0, %arg1) <{direction = "LEFT"}> : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
    return %0 : tensor<2xui8>
  }
}

// -----

// input: dense<[-1.7, 2.9]> : tensor<2xf32>
// observed: dense<[-1, 2]> : tensor<2xi32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xi32> {
    %0 = "onnx.Cast"(%arg0) <{to = 6 : i64}> : (tensor<2xf32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

// -----

// input: dense<[30000000000.0, 2.0]> : tensor<2xf32>
// observed: dense<[0, 2]> : tensor<2xi32>
// verdict: agree
// sharpness: 0.50
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xi32> {
    %0 = "onnx.Cast"(%arg0) <{to = 6 : i64}> : (tensor<2xf32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

// -----

// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// observed: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = "onnx.Constant"() <{value = dense<> : tensor<0xi64>}> : () -> tensor<0xi64>
    %1 = "onnx.ReduceSum"(%arg0, %0) <{noop_with_empty_axes = 1 : i64}> : (tensor<2x3xf32>, tensor<0xi64>) -> tensor<2x3xf32>
    return %1 : tensor<2x3xf32>
  }
}

// -----

// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// observed: dense<[-0.6666667, 2.0]> : tensor<2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 13 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
    %0 = "onnx.ReduceMean"(%arg0) <{axes = array<i64: -1>, keepdims = 0 : i64}> : (tensor<2x3xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// input: dense<[[1, 2], [2, 4]]> : tensor<2x2xi32>
// observed: dense<[[2], [3]]> : tensor<2x1xi32>
// verdict: agree
// sharpness: 0.50
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x2xi32>) -> tensor<2x1xi32> {
    %0 = "onnx.Constant"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "onnx.ReduceMean"(%arg0, %0) : (tensor<2x2xi32>, tensor<1xi64>) -> tensor<2x1xi32>
    return %1 : tensor<2x1xi32>
  }
}

// -----

// input: dense<[[100.0, 101.0], [0.0, 1.0]]> : tensor<2x2xf32>
// observed: dense<[[101.31326], [1.3132616]]> : tensor<2x1xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x2xf32>) -> tensor<2x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "onnx.ReduceLogSumExp"(%arg0, %0) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<2x1xf32>
    return %1 : tensor<2x1xf32>
  }
}

// -----

// input: dense<[[1.0, 3.0, 3.0], [0.0, -0.0, -1.0]]> : tensor<2x3xf32>
// observed: dense<[[2], [1]]> : tensor<2x1xi64>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x1xi64> {
    %0 = "onnx.ArgMax"(%arg0) <{axis = 1 : i64, select_last_index = 1 : i64}> : (tensor<2x3xf32>) -> tensor<2x1xi64>
    return %0 : tensor<2x1xi64>
  }
}

// -----

// input: dense<[3, 1, 3, 2, 1]> : tensor<5xi32>
// observed: dense<[1, 1, 2]> : tensor<3xi32>
// observed: dense<[1, 4, 3]> : tensor<3xi64>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<5xi32>) -> (tensor<3xi32>, tensor<3xi64>) {
    %0 = "onnx.Constant"() <{value = dense<3> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1:2 = "onnx.TopK"(%arg0, %0) <{largest = 0 : i64}> : (tensor<5xi32>, tensor<1xi64>) -> (tensor<3xi32>, tensor<3xi64>)
    return %1#0, %1#1 : tensor<3xi32>, tensor<3xi64>
  }
}

// -----

// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// observed: dense<[[2.0, -1.0, 0.0], [0.0, -2.0, 0.0]]> : tensor<2x3xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = "onnx.Constant"() <{value = dense<1> : tensor<i64>}> : () -> tensor<i64>
    %1 = "onnx.CumSum"(%arg0, %0) <{exclusive = 1 : i64, reverse = 1 : i64}> : (tensor<2x3xf32>, tensor<i64>) -> tensor<2x3xf32>
    return %1 : tensor<2x3xf32>
  }
}

// -----

// input: dense<[2, 1, 1, 3, 2]> : tensor<5xi32>
// observed: dense<[2, 1, 3]> : tensor<3xi32>
// observed: dense<[0, 1, 3]> : tensor<3xi64>
// observed: dense<[0, 1, 1, 2, 0]> : tensor<5xi64>
// observed: dense<[2, 2, 1]> : tensor<3xi64>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<5xi32>) -> (tensor<?xi32>, tensor<?xi64>, tensor<?xi64>, tensor<?xi64>) {
    %0:4 = "onnx.Unique"(%arg0) <{sorted = 0 : i64}> : (tensor<5xi32>) -> (tensor<?xi32>, tensor<?xi64>, tensor<?xi64>, tensor<?xi64>)
    return %0#0, %0#1, %0#2, %0#3 : tensor<?xi32>, tensor<?xi64>, tensor<?xi64>, tensor<?xi64>
  }
}

// -----

// input: dense<[-4.0, 3.0, -1.0]> : tensor<3xf32>
// input: dense<[[[-4.0, 3.0], [-1.0, 6.0], [2.0, -2.0]], [[5.0, 1.0], [-3.0, 4.0], [0.0, -4.0]]]> : tensor<2x3x2xf32>
// observed: dense<[[11.0, 8.0], [-29.0, 12.0]]> : tensor<2x2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<3xf32>, %arg1: tensor<2x3x2xf32>) -> tensor<2x2xf32> {
    %0 = "onnx.MatMul"(%arg0, %arg1) : (tensor<3xf32>, tensor<2x3x2xf32>) -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}

// -----

// input: dense<[[-4.0, 3.0], [-1.0, 6.0], [2.0, -2.0]]> : tensor<3x2xf32>
// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// input: dense<[1.0, 2.0]> : tensor<2xf32>
// observed: dense<[[7.5, -11.0], [6.0, 21.0]]> : tensor<2x2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<3x2xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<2xf32>) -> tensor<2x2xf32> {
    %0 = "onnx.Gemm"(%arg0, %arg1, %arg2) <{alpha = 5.000000e-01 : f32, beta = 2.000000e+00 : f32, transA = 1 : i64, transB = 1 : i64}> : (tensor<3x2xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}

// -----

// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// input: dense<[[-4.0, 3.0], [-1.0, 6.0], [2.0, -2.0]]> : tensor<3x2xf32>
// observed: dense<[[11.0, -30.0], [8.0, 34.0]]> : tensor<2x2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<3x2xf32>) -> tensor<2x2xf32> {
    %0 = "onnx.Einsum"(%arg0, %arg1) <{equation = "cb,ba"}> : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}

// -----

// input: dense<[[1.0, 2.0, 0.0], [4.0, 1.0, 1.0], [2.0, 0.0, 3.0]]> : tensor<3x3xf32>
// observed: dense<-17.0> : tensor<f32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<3x3xf32>) -> tensor<f32> {
    %0 = "onnx.Det"(%arg0) : (tensor<3x3xf32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}

// -----

// input: dense<[[[1.0], [2.0], [4.0], [-3.0]]]> : tensor<1x4x1xf32>
// observed: dense<[[[4.0, 0.0], [-3.0000005, -4.9999995], [6.0, -0.00000008742278]]]> : tensor<1x3x2xf32>
// verdict: agree
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x4x1xf32>) -> tensor<1x3x2xf32> {
    %0 = "onnx.DFT"(%arg0) <{onesided = 1 : i64}> : (tensor<1x4x1xf32>) -> tensor<1x3x2xf32>
    return %0 : tensor<1x3x2xf32>
  }
}

// -----

// An attention mask is exact.
// input: dense<[1.0, 0.0]> : tensor<2xf32>
// observed: dense<[0.0, -3.40282347E+38]> : tensor<2xf32>
// verdict: agree
// sharpness: 1.00
func.func @main(%mask: tensor<2xf32>) -> tensor<2xf32> {
  %one = "onnx.Constant"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %lowest = "onnx.Constant"() <{value = dense<-3.40282347E+38> : tensor<f32>}> : () -> tensor<f32>
  %hidden = "onnx.Sub"(%one, %mask) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
  %0 = "onnx.Mul"(%hidden, %lowest) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// A zero among the factors of a product is no mask: the others may overflow first.
// input: dense<[0.0, -3.40282347E+38, 4.0]> : tensor<3xf32>
// observed: dense<0x7FC00000> : tensor<1xf32>
// verdict: inconclusive
func.func @main(%x: tensor<3xf32>) -> tensor<1xf32> {
  %0 = "onnx.ReduceProd"(%x) : (tensor<3xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// -----

// latitude: relaxed
// input: dense<0.0> : tensor<2xf32>
// observed: dense<0.0> : tensor<f32>
// verdict: inconclusive
func.func @main(%x: tensor<2xf32>) -> tensor<f32> {
  %0:3 = "onnx.DynamicQuantizeLinear"(%x) : (tensor<2xf32>) -> (tensor<2xui8>, tensor<f32>, tensor<ui8>)
  return %0#1 : tensor<f32>
}

// -----

// latitude: relaxed
// input: dense<0.0> : tensor<2xf32>
// observed: dense<2.0> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<2xf32>) -> tensor<f32> {
  %0:3 = "onnx.DynamicQuantizeLinear"(%x) : (tensor<2xf32>) -> (tensor<2xui8>, tensor<f32>, tensor<ui8>)
  return %0#1 : tensor<f32>
}

// -----

// With a scale of 0, the zero point is 0 / 0.
// input: dense<0.0> : tensor<2xf32>
// observed: dense<255> : tensor<2xui8>
// observed: dense<255> : tensor<ui8>
// verdict: inconclusive
func.func @main(%x: tensor<2xf32>) -> (tensor<2xui8>, tensor<ui8>) {
  %0:3 = "onnx.DynamicQuantizeLinear"(%x) : (tensor<2xf32>) -> (tensor<2xui8>, tensor<f32>, tensor<ui8>)
  return %0#0, %0#2 : tensor<2xui8>, tensor<ui8>
}

// -----

// latitude: relaxed
// input: dense<255.0> : tensor<2xf32>
// observed: dense<0.0> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<2xf32>) -> tensor<f32> {
  %0:3 = "onnx.DynamicQuantizeLinear"(%x) : (tensor<2xf32>) -> (tensor<2xui8>, tensor<f32>, tensor<ui8>)
  return %0#1 : tensor<f32>
}

// -----

// ONNX Runtime rounds to nearest.
// input: dense<[0.8, 2.25, -3.0]> : tensor<3xf32>
// observed: dense<[1, 2, -3]> : tensor<3xi4>
// verdict: agree
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<3xi4> {
    %0 = "onnx.Cast"(%arg0) <{to = 22 : i64}> : (tensor<3xf32>) -> tensor<3xi4>
    return %0 : tensor<3xi4>
  }
}

// -----

// ONNX Runtime subtracts the zero point in 32 bits.
// input: dense<-2147483648> : tensor<i32>
// input: dense<1.0> : tensor<f32>
// input: dense<1> : tensor<i32>
// observed: dense<2147483648.0> : tensor<f32>
// verdict: inconclusive
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<f32>, %arg2: tensor<i32>) -> tensor<f32> {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg1, %arg2) : (tensor<i32>, tensor<f32>, tensor<i32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
