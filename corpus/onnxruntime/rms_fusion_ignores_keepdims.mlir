// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
// input: dense<1.0> : tensor<2xf32>
// expect: dense<[[0.47140455, 0.5252257], [1.4142137, 1.0504514]]> : tensor<2x2xf32>
// observed: dense<[[0.47140455, 0.9428091], [0.7878386, 1.0504514]]> : tensor<2x2xf32>
// why: The ops are fused as a norm although the mean drops its axis, and broadcasts differently.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x2xf32>, %arg1: tensor<2xf32>) -> tensor<2x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "onnx.Constant"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.Pow"(%arg0, %1) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
    %3 = "onnx.ReduceMean"(%2, %0) <{keepdims = 0 : i64}> : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<2xf32>
    %4 = "onnx.Add"(%3, %1) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    %5 = "onnx.Sqrt"(%4) : (tensor<2xf32>) -> tensor<2xf32>
    %6 = "onnx.Div"(%arg0, %5) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
    %7 = "onnx.Mul"(%6, %arg1) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
    return %7 : tensor<2x2xf32>
  }
}
